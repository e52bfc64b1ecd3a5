import { parseDocument } from 'yaml';
import { toOptionalString, toRecord, toStringList } from '../util/values.ts';

export interface SkillSource {
  name: string | undefined;
  description: string;
  whenToUse: string;
  body: string;
  /** All fields. Each scalar is a string. */
  frontmatter: Record<string, unknown>;
  /** False if the frontmatter needed repair, such as for an unquoted colon. */
  isValidYaml: boolean;
  isManualOnly: boolean;
  forks: boolean;
  /** `paths:` hides the skill from the model until a matching file is accessed. */
  hasPathCondition: boolean;
}

const MAX_FRONTMATTER_LENGTH = 100_000;
/** Like the host, this allows leading whitespace and ends at the first `---`, even in the middle of a line. */
const FRONTMATTER = /^\s*---[ \t]*\n(.*?)---/s;

/** Parses a SKILL.md as leniently as the host does: unparsable frontmatter is dropped, and the skill remains. */
export function parseSkill(content: string): SkillSource {
  const text = content.replaceAll('\r\n', '\n');
  const [frontmatter = '', yaml = ''] = FRONTMATTER.exec(text.slice(0, MAX_FRONTMATTER_LENGTH)) ?? [];
  const validFields = parseFields(yaml);
  const fields = validFields ?? parseFields(repairYaml(yaml)) ?? {};
  const getText = (key: string): string => toStringList(fields[key]).join(' ').trim();
  const globs = toStringList(fields.paths).flatMap((list) => list.split(','));
  return {
    name: getText('name') || undefined,
    description: getText('description'),
    whenToUse: getText('when_to_use'),
    body: text.slice(frontmatter.length),
    frontmatter: fields,
    isValidYaml: validFields !== undefined,
    isManualOnly: /^(true|yes|on|1)$/i.test(toOptionalString(fields['disable-model-invocation'])?.trim() ?? ''),
    forks: getText('context') === 'fork',
    hasPathCondition: globs.some((glob) => !['', '**', 'null', '~'].includes(glob.trim())),
  };
}

function parseFields(yaml: string): Record<string, unknown> | undefined {
  try {
    const document = parseDocument(yaml, { schema: 'failsafe', merge: true, uniqueKeys: false, prettyErrors: false });
    return document.errors.length > 0 ? undefined : toRecord(document.toJS());
  } catch {
    return undefined;
  }
}

/** Quotes single-line values that contain YAML indicators, and replaces tab indentation with spaces. */
function repairYaml(yaml: string): string {
  return yaml
    .replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length))
    .replace(/^([\w-]+):[ \t]+(\S.*)$/gm, (line, key: string, value: string) => {
      const isValid = /^(".*"|'.*'|[|>][+-]?)$/.test(value) || !/[{}[\]*&#!|>%@`]|: /.test(value);
      return isValid ? line : `${key}: ${JSON.stringify(value)}`;
    });
}
