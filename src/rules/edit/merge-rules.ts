import { isDeepStrictEqual } from 'node:util';
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { toList, toRecord } from '../../util/values.ts';
import type { RuleInput } from '../input.ts';
import { normalizeBlankLines } from '../parse.ts';
import { toData } from '../yaml-data.ts';
import { serializeRuleFile, serializeRules } from './serialize-rules.ts';

export interface MergeResult {
  text: string;
  added: string[];
  /** The names of the skills that already had a rule. */
  kept: string[];
}

/**
 * Adds `rules` to the text of a rule file. The new lines are inserted as text, because serializing the document would
 * change its formatting. `maxSkills` is set only if the file has neither rules nor a `maxSkills` of its own.
 */
export function mergeRules(fileText: string, rules: RuleInput[], maxSkills?: number): MergeResult {
  if (/[\0\ufffd]/.test(fileText)) throw new Error('the file is not valid UTF-8');
  const bom = fileText.startsWith('\ufeff') ? '\ufeff' : '';
  const text = fileText.slice(bom.length);
  const { document, skills, options } = parseRuleDocument(text);
  const existingNames = new Set(skills.map((rule) => String(toRecord(rule).name).trim()));
  const newRules = rules.filter(({ name }) => !existingNames.has(name));
  const added = newRules.map(({ name }) => name);
  const kept = rules.map(({ name }) => name).filter((name) => existingNames.has(name));
  if (newRules.length === 0) return { text: fileText, added, kept };

  const canSetMaxSkills = skills.length === 0 && options.maxSkills === undefined;
  const mergedText = insertRules(text, document, newRules, canSetMaxSkills ? maxSkills : undefined);
  const expectedSkills = [...skills, ...parseRuleDocument(serializeRuleFile(newRules, undefined)).skills];
  const isValidYaml = parseDocument(normalizeBlankLines(mergedText), { uniqueKeys: false }).errors.length === 0;
  if (!isValidYaml || !isDeepStrictEqual(parseRuleDocument(mergedText).skills, expectedSkills)) {
    throw new Error('`skills` is not a list that rules can be appended to');
  }
  return { text: bom + mergedText, added, kept };
}

function parseRuleDocument(text: string): { document: Document; skills: unknown[]; options: Record<string, unknown> } {
  const document = parseDocument(normalizeBlankLines(text), { uniqueKeys: false, prettyErrors: false });
  if (document.errors[0]) throw new Error('the file is not valid YAML; run `context-skills check` to locate the error');
  const { skills, ...options } = toRecord(toData(document).data);
  return { document, skills: toList(skills), options };
}

function insertRules(text: string, { contents }: Document, rules: RuleInput[], maxSkills?: number): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  function insertText(target: string, offset: number, lines: string): string {
    return target.slice(0, offset) + lines.replaceAll('\n', newline) + target.slice(offset);
  }
  function insertOnNewLine(offset: number, lines: string): string {
    const isLineStart = offset === 0 || text[offset - 1] === '\n';
    return insertText(text, offset, isLineStart ? lines : `\n${lines}`);
  }
  function appendToFlowCollection({ items, range }: YAMLMap | YAMLSeq, entries: string[]): string {
    const lastItem = items.at(-1);
    const lastNode = isNode(lastItem) ? lastItem : (toRecord(lastItem).value as Node | undefined);
    const offset = lastNode?.range?.[1] ?? (range?.[0] ?? 0) + 1;
    return insertText(text, offset, `${lastItem ? ',' : ''}\n    ${entries.join(',\n    ')}`);
  }

  const root = isMap(contents) ? contents : undefined;
  const keys = (root?.items ?? []).map(({ key }) => key as Node);
  const skillsIndex = keys.findIndex((key) => isScalar(key) && key.value === 'skills');
  const skillsNode = root?.items[skillsIndex]?.value as Node | undefined;
  const jsonRules = rules.map((rule) => JSON.stringify(rule));
  if (isSeq(skillsNode) && skillsNode.flow && (root?.flow || skillsNode.items.length > 0)) {
    return appendToFlowCollection(skillsNode, jsonRules);
  }
  if (root?.flow) return appendToFlowCollection(root, [`"skills": [${jsonRules.join(', ')}]`]);
  if (!skillsNode) return insertOnNewLine(text.length, serializeRuleFile(rules, maxSkills));

  const [start = 0, end = 0] = skillsNode.range ?? [];
  const sectionEnd = findSectionEnd(text, keys[skillsIndex + 1]?.range?.[0] ?? text.length);
  if (isSeq(skillsNode) && !skillsNode.flow) {
    const indentation = ' '.repeat(start - findLineStart(text, start));
    return insertOnNewLine(sectionEnd, `\n${serializeRules(rules, indentation)}`);
  }
  const followsComments = text.slice(end, sectionEnd).trimEnd().includes('\n');
  let result = insertOnNewLine(sectionEnd, (followsComments ? '\n' : '') + serializeRules(rules));
  // Remove the empty value, `[]` or `~`, that the new list replaces.
  if (start !== end) result = result.slice(0, start).replace(/ +$/, '') + result.slice(end);
  if (!maxSkills) return result;
  return insertText(result, findLineStart(text, keys[skillsIndex]?.range?.[0] ?? 0), `maxSkills: ${maxSkills}\n`);
}

function findLineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

/** Scans backward from `nextKeyOffset` past blank lines and unindented comments, which belong to the next key. */
function findSectionEnd(text: string, nextKeyOffset: number): number {
  const lines = text.slice(0, nextKeyOffset).split(/(?<=\n)/);
  const lastContentIndex = lines.findLastIndex((line) => !/^(#|\.\.\.|---|\s*$)/.test(line));
  return lines.slice(0, lastContentIndex + 1).join('').length;
}
