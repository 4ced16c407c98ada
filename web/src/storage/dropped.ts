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

async function filesOfHandle(handle: FileSystemHandle, path = handle.name): Promise<DroppedFile[]> {
  if (handle.kind === "file") return [{ path, file: await (handle as FileSystemFileHandle).getFile() }];
  const files = [];
  for await (const inner of (handle as FileSystemDirectoryHandle).values())
    files.push(...(await filesOfHandle(inner, `${path}/${inner.name}`)));
  return files;
}

/** Only Chromium has handles, and it cannot read entries in a page that was opened from a disk. */
type ItemWithHandle = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

/** It must be called during the drop, since the browser then closes the items. */
export async function droppedFiles({ items }: DataTransfer): Promise<DroppedFile[]> {
  const found = [...items].map(async (item: ItemWithHandle) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [{ path: file.name, file }] : [];
    const handle = await item.getAsFileSystemHandle?.();
    return handle ? filesOfHandle(handle) : filesOf(entry);
  });
  return (await Promise.all(found)).flat();
}
