// Detects that one call of the machine is taking long, which means that it is inside a single slow built-in.

/** After this long a slice has done all its quick work, so later polls come from inside the built-in. */
const IN_BUILTIN_MS = 15;
/** After this long the worker counts as blocked. */
const BLOCKED_MS = 50;

/**
 * Returns a function to call at each poll.
 * It calls `onBlocked` once, with the number of polls that reach the built-in.
 */
export function watchdog(onBlocked: (polls: number) => void): () => void {
  const start = performance.now();
  let [polls, isInside, hasWarned] = [0, false, false];
  return () => {
    if (hasWarned) return;
    const elapsedMs = performance.now() - start;
    if (!isInside) polls++;
    isInside = elapsedMs > IN_BUILTIN_MS;
    hasWarned = elapsedMs > BLOCKED_MS;
    if (hasWarned) onBlocked(polls);
  };
}
