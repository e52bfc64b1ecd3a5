# yaml-language-server: $schema=../../../../schema/context-skills-schema.json
skills:
  - name: git-workflow
    trigger:
      asks: [commit, push, PR, コミット, プルリク]
    examples:
      fire: [Fix the typo and commit it, Gitでプルリクまでよろしく]
      silent: [What was in the last commit?, Fix the typo but don't commit]

  - name: careful-review
    trigger:
      asks: [review, レビュー]
    examples:
      fire: [Can you review this branch?, レビューお願いします]
      silent: [What did the review say?]

  - name: playwright
    enforce: true
    trigger:
      - any: [playwright, e2e]
      - files: '**/*.spec.ts'
      - commands: npx playwright
    examples:
      fire:
        - The wait in login.spec.ts is flaky
        - command: cd web && npx playwright test
      silent: [Rename the helper in login.ts]
