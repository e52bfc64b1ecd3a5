import { RE2JS } from 're2js';
import { createLazyGetter } from '../util/values.ts';
import { isAtom, tokenizeRegex } from './tokenize.ts';
import type { Regex } from './types.ts';

const translatedAtoms = new Map<string, string>();
const getBmpCharacters = createLazyGetter(() => joinCodePoints(0, 0xd800) + joinCodePoints(0xe000, 0x10000));
const getAllCharacters = createLazyGetter(() => getBmpCharacters() + joinCodePoints(0x10000, 0x110000));

/** Compiles `source` for RE2, whose time is linear in the input. Throws on syntax that RE2 cannot support. */
export function compileLinear({ source, flags }: Regex): RE2JS {
  const flagStack = [flags];
  let translated = '';
  for (const token of tokenizeRegex(source, flags)) {
    if (/^\(\?[=!]|^\\[1-9k]$/.test(token)) {
      throw new Error('look-ahead and back-references cannot be matched in linear time; `none` can exclude words');
    }
    const activeFlags = flagStack.at(-1) ?? flags;
    if (token === ')') flagStack.pop();
    if (token.startsWith('(')) {
      flagStack.push(applyModifiers(activeFlags, token));
      translated += /^\(\?<[=!]/.test(token) ? token : '(?:';
    } else if (isAtom(token)) {
      translated += translateAtom(token, activeFlags);
    } else {
      translated += activeFlags.includes('m') && '^$'.includes(token) ? `(?m:${token})` : token;
    }
  }
  return RE2JS.compile(translated, translated.includes('(?<') ? RE2JS.LOOKBEHINDS : 0);
}

/** Returns the flags inside a group that `opener` begins, such as `(?s-i:`. */
function applyModifiers(flags: string, opener: string): string {
  const [, added = '', removed = ''] = /^\(\?([ims]*)-?([ims]*):/.exec(opener) ?? [];
  return [...new Set(flags + added)].filter((flag) => !removed.includes(flag)).join('');
}

/** The engines define `.`, classes, properties and case folding differently, so RE2 gets explicit code point ranges. */
function translateAtom(atom: string, flags: string): string {
  const isLiteral = [...atom].length === 1 && atom !== '.';
  if (isLiteral) {
    const escaped = escapeCodePoint(atom);
    if (!flags.includes('i') || atom.toLowerCase() === atom.toUpperCase()) return escaped;
    if (flags.includes('u')) return `(?i:${escaped})`;
    if (/[a-z]/i.test(atom)) return `[${atom.toLowerCase()}${atom.toUpperCase()}]`;
  }
  const key = `${flags}/${atom}`;
  const translated = translatedAtoms.get(key) ?? enumerateRanges(atom, flags);
  translatedAtoms.set(key, translated);
  return translated;
}

/** Returns an RE2 class of the characters that the native engine matches with `atom`. */
function enumerateRanges(atom: string, flags: string): string {
  // Without the u flag, the native engine cannot match a surrogate pair as one character.
  if (!flags.includes('u') && /[\ud800-\udfff]|\\ud[89a-f]/i.test(atom)) return RE2JS.translateRegExp(atom);
  const characters = flags.includes('u') ? getAllCharacters() : getBmpCharacters();
  let ranges = '';
  for (const [run] of characters.matchAll(new RegExp(`(?:${atom}){1,4096}`, `${flags}g`))) {
    ranges += `${escapeCodePoint(run)}-${escapeCodePoint([...run.slice(-2)].at(-1) ?? run)}`;
  }
  if (!flags.includes('u') && new RegExp(atom, flags).test('\ud800')) ranges += String.raw`\x{10000}-\x{10ffff}`;
  return ranges ? `[${ranges}]` : String.raw`[^\x00-\x{10ffff}]`;
}

function escapeCodePoint(character: string): string {
  return `\\x{${character.codePointAt(0)?.toString(16)}}`;
}

function joinCodePoints(start: number, end: number): string {
  let text = '';
  const block = new Array<number>(2048);
  for (let base = start; base < end; base += block.length) {
    for (let index = 0; index < block.length; index++) block[index] = base + index;
    text += String.fromCodePoint(...block);
  }
  return text;
}
