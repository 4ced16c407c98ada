// Detects that one call of the machine is taking long, which means that it is inside a single slow built-in.

/** After this long a slice has done all its quick work, so later polls come from inside the built-in. */
const IN_BUILTIN_MS = 15;
/**
 * A slice of quick work polls about 7 times, so no earlier poll is taken to be inside a built-in. Time alone would
 * mislead when the worker stalls, as it does on a busy machine or while the browser compiles the engine.
 */
const MIN_POLLS = 12;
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
    isInside = polls >= MIN_POLLS && elapsedMs > IN_BUILTIN_MS;
    hasWarned = isInside && elapsedMs > BLOCKED_MS;
    if (hasWarned) onBlocked(polls);
  };
}
