// The other half of patches.py. The old value is left as it was.

import { entry } from "./dom.js";

export function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  if (Array.isArray(old)) return old.map((part, n) => (patch[n] ? patched(part, patch[n]) : part));
  const parts = Object.entries(patch).map(([key, part]) => [key, patched(entry(old, key), part)]);
  return { ...old, ...Object.fromEntries(parts) };
}
