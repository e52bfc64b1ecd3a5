import { lstatSync } from 'node:fs';
import { type Change, planFileWrite, readFileBytes } from './changes.ts';

// Adds a block of ASCII lines to .gitignore or .gitattributes, and removes it. The file is decoded as Latin-1, which
// maps each byte to one character, so its own bytes are preserved whatever their encoding.

const UTF8_BOM = '\xef\xbb\xbf';
const UTF16_BOM = /^(\xff\xfe|\xfe\xff)/;

export function planBlockInsertion(path: string, block: string): Change[] {
  const text = readLatin1(path);
  if (text.replaceAll('\r\n', '\n').includes(block)) return [];
  if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new Error(`${path} is a symbolic link, which git does not follow; remove it first`);
  }
  return planFileWrite(path, Buffer.from(insertBlock(text, block), 'latin1'));
}

export function planBlockRemoval(path: string, block: string): Change[] {
  const text = readLatin1(path);
  const inserted = UTF16_BOM.test(text) ? `\n${block}` : block;
  const remainder = text.replace(inserted, '').replace(inserted.replaceAll('\n', '\r\n'), '');
  if (remainder === text) return [];
  return remainder ? planFileWrite(path, Buffer.from(remainder, 'latin1')) : [{ action: 'remove', path }];
}

function insertBlock(text: string, block: string): string {
  // Git cannot read UTF-16, but an editor can, provided that the file still starts with its byte order mark.
  if (UTF16_BOM.test(text)) return `${text}\n${block}`;
  // At the start, so that the user's lines take precedence and the last of them needs no line ending.
  const bom = text.startsWith(UTF8_BOM) ? UTF8_BOM : '';
  return bom + (text.includes('\r\n') ? block.replaceAll('\n', '\r\n') : block) + text.slice(bom.length);
}

function readLatin1(path: string): string {
  return readFileBytes(path)?.toString('latin1') ?? '';
}
