// The failures that the page expects. Any other is reported as a crash.

/** A failure whose message is written for the user. */
export class UserError extends Error {}

/** The page has terminated a worker before its reply, so nobody needs to be told. */
export class CancelledError extends Error {}
