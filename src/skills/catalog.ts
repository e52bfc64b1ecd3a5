import type { SkillSource } from './frontmatter.ts';
import type { SkillScanResult } from './scanner.ts';
import type { Skill } from './skill.ts';

/** The skills that the host would find. Each query reads only the files that it needs, and reads them once. */
export interface SkillCatalog {
  /** With `external`, a skill that is not on disk is assumed to exist. */
  findSkill(name: string, external?: boolean): Promise<Skill | undefined>;
  /** The skills on disk that the host may know at startup: all except bundled and nested ones. */
  scanInstalled(): Promise<SkillScanResult>;
  listSkills(): Promise<Skill[]>;
  readSource(path: string): Promise<SkillSource>;
}
