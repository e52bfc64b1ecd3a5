// These are plain JSON, because compiled rules are cached.

export interface Regex {
  /** The source text in the rule. */
  text: string;
  source: string;
  flags: string;
  /** The longest input on which a backtracking engine is guaranteed to finish quickly. */
  safeLength: number;
  /** The approximate instruction count of its program, with counted repeats expanded. */
  size: number;
}

export interface Glob extends Regex {
  /** Text that is in every path that it matches. */
  literal: string;
  isNegated?: boolean;
  /** It has no slash, so it is matched against base names. */
  matchesBaseName?: boolean;
  /** What else it is matched against: the absolute path, or the path that begins with `~/`. */
  anchor?: 'absolute' | 'home';
  /** With `anchor`: it is not matched against the root-relative path. */
  anchorOnly?: boolean;
}

/** A path under `exists`: `base` alone, or a glob for the entries at most `depth` levels below it. */
export interface PathProbe {
  text: string;
  base: string;
  glob?: Regex;
  depth?: number;
}
