// The files of a drop or a paste, with those in its folders.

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
  entries.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  return (await Promise.all(entries.map(filesIn))).flat();
}
