/** A file that a tool call reads or writes. */
export interface FileAccess {
  /** Absolute, in the home directory (`~/`), or relative to the directory in which the call starts. */
  path: string;
  isWrite: boolean;
  /** The text being written. */
  content?: string;
  /** A shell command reads the file and outputs its text, unlike `grep`, `wc` or `cp`. */
  isPrinted?: boolean;
}
