// The Python packages, as tools/build_site/archives.py packs them: in gzip, a line of JSON with the
// size of each file by its path, and then the files. The browser unpacks that while Python starts,
// which is far quicker than Python is with a zip archive afterwards.

/** Each file as its path and its bytes. */
export async function unpacked(response) {
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.entries(sizes).map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

/** Into the working folder, where Python looks first. */
export function install({ FS }, files) {
  const folders = new Set(files.map(([path]) => path.replace(/[^/]*$/, "")));
  for (const folder of folders) FS.mkdirTree(`${FS.cwd()}/${folder}`);
  for (const [path, bytes] of files) FS.writeFile(path, bytes, { canOwn: true });
}
