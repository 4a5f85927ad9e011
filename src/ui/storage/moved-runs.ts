import type { StoredRun } from "../../runs/store/run-store";

const KEY = "squarely.moved-run.v1 ";

/** Release 0.1.0 gave the same id to a day's Live run in every browser and on every port. On disk, each needs its own. */
export function idOnDisk({ id, created }: StoredRun): string {
  return /^live(?:-\d+){3}$/.test(id) ? `${id}-${created.toString(36)}` : id;
}

/** This browser's old links to `id` mean its own run, whichever others came to the disk under that id. */
export function rememberMove(id: string, to: string): void {
  localStorage.setItem(KEY + id, to);
}

export function currentId(linked: string): string {
  return localStorage.getItem(KEY + linked) ?? linked;
}
