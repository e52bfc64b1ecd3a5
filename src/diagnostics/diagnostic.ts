import type { FileProblem } from '../rules/load.ts';

/** The level of each diagnostic kind. */
const LEVELS = {
  'invalid-rule': 'error',
  'unknown-skill': 'error',
  'plugin-not-installed': 'warning',
  'not-invocable': 'error',
  'never-fires': 'error',
  'never-wins': 'warning',
  'switches-off-nothing': 'warning',
  'matches-no-file': 'warning',
  'matches-no-tool': 'warning',
  'not-preloaded': 'warning',
  'matches-most-files': 'warning',
  'search-limit': 'warning',
  'everyday-word': 'warning',
  'bare-noun': 'warning',
  'no-rule-file': 'warning',
  'untrusted-project': 'warning',
  unregistered: 'error',
  outdated: 'warning',
  'invalid-settings': 'error',
  'hooks-disabled': 'error',
  'switched-off': 'warning',
  'no-runtime': 'error',
  'no-answer': 'error',
  'host-too-old': 'error',
  'host-unknown': 'warning',
  'old-hook': 'warning',
} as const;

export type DiagnosticKind = keyof typeof LEVELS;

export interface Diagnostic extends FileProblem {
  kind: DiagnosticKind;
  level: (typeof LEVELS)[DiagnosticKind];
}

export function createDiagnostic(kind: DiagnosticKind, problem: FileProblem): Diagnostic {
  return { kind, level: LEVELS[kind], ...problem };
}
