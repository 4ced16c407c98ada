// The files that are dropped on the page, with those inside dropped folders.

export interface DroppedFile {
  /** Its name, after those of its folders with a `/` each. */
  path: string;
  file: File;
}

async function filesOf(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as DroppedFile[]];
  // A reader gives its entries a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesOf(inner)));
  }
}

/** It must be called during the drop, since the browser then closes the items. */
export async function droppedFiles({ items }: DataTransfer): Promise<DroppedFile[]> {
  const found = [...items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesOf(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}
