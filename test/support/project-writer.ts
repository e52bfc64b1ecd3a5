import { resolve } from 'node:path';

/** The write methods that sandboxes and in-memory projects share. Paths are relative to `projectDirectory`. */
export function createProjectWriter(
  projectDirectory: string,
  writeFile: (path: string, content: string | Buffer) => void,
) {
  /** Serializes `content` as JSON unless it is a string or a Buffer. Returns the absolute path. */
  function write(path: string, content: unknown): string {
    const absolutePath = resolve(projectDirectory, path);
    const isSerialized = typeof content === 'string' || Buffer.isBuffer(content);
    writeFile(absolutePath, isSerialized ? content : JSON.stringify(content, null, 2));
    return absolutePath;
  }

  function writeRules(content: unknown, claudeDirectory = '.claude'): string {
    return write(`${claudeDirectory}/hooks/context-skills.yml`, content);
  }

  function writeSkill(name: string, frontmatter = 'description: A sample skill.', claudeDirectory = '.claude'): string {
    return write(`${claudeDirectory}/skills/${name}/SKILL.md`, `---\n${frontmatter}\n---\nSteps.\n`);
  }

  return { write, writeRules, writeSkill };
}
