// The files of a drop or a paste, with those in its folders.

const { compare } = new Intl.Collator("en", { numeric: true });
const byName = (one, other) => compare(one.name, other.name);

/** The files of a folder that was chosen, just as if it had been dropped. */
export const filesOfFolder = (files) =>
  [...files].map((file) => new File([file], file.webkitRelativePath)).sort(byName);

/** To be called during the event, after which the browser hands out nothing more. */
export async function filesOf({ items }) {
  const found = [...items]
    .filter(({ kind }) => kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
    });
  return (await Promise.all(found)).flat();
}

/** Each is named by its path, in the order of those. */
async function filesIn(entry) {
  const path = entry.fullPath.slice(1);
  const asked = (method) =>
    new Promise((resolve, reject) =>
      method(resolve, () => reject(new Error(`The browser cannot read ${path}.`))),
    );
  // One that cannot be had is passed on empty, so that it is named among the skipped files.
  if (entry.isFile) return [new File([await asked(entry.file.bind(entry)).catch(() => "")], path)];
  const [reader, entries] = [entry.createReader(), []];
  for (let more = [null]; more.length; entries.push(...more))
    more = await asked(reader.readEntries.bind(reader)); // a hundred at a time
  return (await Promise.all(entries.sort(byName).map(filesIn))).flat();
}
