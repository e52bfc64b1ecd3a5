import { expect, test } from 'vitest';
import { analyzeScript } from '../../../src/shell/analyze-script.ts';

test.each([
  ['git commit -m "a"', true],
  ['cd web && git commit', true],
  ['git add .; git   commit', true],
  ['git add .\ngit commit', true],
  ['git add . # stage it\ngit commit', true],
  ["# let's go\ngit commit", true],
  ['git \\\n  commit', true],
  ['A=1 B="x y" git commit', true],
  ['sudo /usr/bin/git "commit"', true],
  ['if true; then git commit; fi', true],
  ['echo $(git commit)', true],
  ['git commit\necho ${', true],
  // The shell rejects this line, so it runs nothing.
  ['echo ${ && git commit', false],
  ['echo a#b && git commit', true],
  ["git commit -m \"$(cat <<'EOF'\nIt's done\nEOF\n)\"", true],
  ["cat <<EOF\nit's\nEOF\ngit commit", true],
  ["echo 'Fix it\n\nCloses #12' && git commit", true],
  ['echo "a\n## Summary" && git commit', true],
  ['python3 -c "print(1 << n)"\ngit commit', true],
  ['echo $((1<<n))\ngit commit', true],
  ["grep '<<EOF' a # <<EOF\ngit commit", true],
  ['out="$(git commit)"', true],
  ['out=`git commit`', true],
  ['echo "$( (cd a) )"; git commit', true],
  ['sudo -u me env -i time -p timeout 60 git commit', true],
  ['2>/dev/null git commit', true],
  ['command -v git commit', false],
  ['ls # then "x"; git commit', false],
  ["echo '$(git commit)'", false],
  ['cat <<EOF\ngit commit\nEOF', false],
  ['echo "a; git commit"', false],
  ['echo "a\ngit commit"', false],
  ['echo git commit', false],
  ['ls # then; git commit', false],
  ['git commit-tree', false],
  ['git log > git commit', false],
])('commands: git commit on %j', (command, expected) => {
  expect(analyzeScript({ text: command, dialect: 'posix' }).runsCommand('git commit')).toBe(expected);
});

test.each([' #', '\\"', '"', "'", '$(', '`', '$((', '<<A ', '${', '(', 'a=1 '])(
  'a command of 10,000 characters of %j is analyzed',
  (unit) => {
    expect(
      analyzeScript({ text: `git commit; ${unit.repeat(10_000 / unit.length)} "`, dialect: 'posix' }).runsCommand(
        'git commit',
      ),
    ).toBe(true);
  },
);

test('analyzes only the first 100,000 characters', () => {
  const { runsCommand } = analyzeScript({ text: `git commit # ${'a'.repeat(100_000)}\ngit push`, dialect: 'posix' });
  expect(runsCommand('git commit')).toBe(true);
  expect(runsCommand('git push')).toBe(false);
});
