let receiver: ((files: File[]) => void) | undefined;

/** While the import dialog is open, files dropped on the window go to it. Returns what ends that. */
export function receiveDroppedFiles(receive: (files: File[]) => void): () => void {
  receiver = receive;
  return () => (receiver = undefined);
}

export function droppedFilesReceiver(): typeof receiver {
  return receiver;
}
