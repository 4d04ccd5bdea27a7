import { describe, expect, test } from 'vitest';
import { checkWorkflows } from './check.ts';
import { isWorkflow } from './paths.ts';

const PATH = '.github/workflows/ci.yml';
const TITLE = '${{ github.event.issue.title }}';
const HEAD = { uses: 'actions/checkout@v4', with: { ref: '${{ github.event.pull_request.head.sha }}' } };

function check(files) {
  const texts = Object.fromEntries(
    Object.entries(files).map(([path, one]) => [path, typeof one === 'string' ? one : JSON.stringify(one, null, 1)]),
  );
  return checkWorkflows(Object.keys(files).filter(isWorkflow), (path) => texts[path]);
}
const verdicts = (files) =>
  check(files).findings.map(
    ({ cap, severity, confidence }) => `${cap.replace('workflow_', '')} ${severity} ${confidence}`,
  );
const workflow = (on, steps, job = {}) => ({ [PATH]: { on, jobs: { one: { ...job, steps } } } });
const withTitle = (run) => ({ run, env: { TITLE } });

describe('injection', () => {
  test.each([
    ['in a script', [{ run: `echo "${TITLE}"` }]],
    ['in another spelling', [{ run: "echo ${{ GitHub['event'].Issue['body'] }}" }]],
    ['inside an object', [{ run: "echo '${{ toJSON(github.event) }}'" }]],
    ['as a fallback', [{ run: "echo ${{ inputs.name || format('-{0}', github.event.issue.title) }}" }]],
    ['in github-script', [{ uses: 'actions/github-script@v7', with: { script: `log("${TITLE}")` } }]],
    ['through env', [withTitle('echo ${{ env.title }}')]],
    ['through eval', [withTitle('name="$TITLE"\neval "echo $name"')]],
    ['through sh -c', [withTitle('bash -c "echo $TITLE"')]],
    [
      'through an output',
      [{ id: 'a', ...withTitle('echo "t=$TITLE" >> "$GITHUB_OUTPUT"') }, { run: 'echo ${{ steps.a.outputs.t }}' }],
    ],
    [
      'through a long output',
      [
        { id: 'a', ...withTitle('{\necho "t<<END"\necho "$TITLE"\necho END\n} >> $GITHUB_OUTPUT') },
        { run: 'echo ${{ steps.a.outputs.t }}' },
      ],
    ],
    ['through GITHUB_ENV', [withTitle('echo "T=$TITLE" >> $GITHUB_ENV'), { run: 'echo ${{ env.T }}' }]],
    [
      'as lines of GITHUB_ENV',
      [{ run: 'echo "B=$BODY" >> $GITHUB_ENV', env: { BODY: '${{ github.event.issue.body }}' } }],
    ],
  ])('%s', (_, steps) => expect(verdicts(workflow('issues', steps))).toEqual(['injection High High']));

  test.each([
    ['a variable', [withTitle('echo "$TITLE"')]],
    [
      'a variable that the inner shell expands',
      [withTitle(`bash -c 'echo "$TITLE"'\nsh -c "echo \\$TITLE"\nsh -c 'echo "$1"' _ "$TITLE"`)],
    ],
    [
      'a test of it',
      [{ run: "echo ${{ contains(github.event.issue.title, 'x') }} ${{ github.event.issue.body && 'y' }}" }],
    ],
    ['a number', [{ run: 'echo ${{ github.event.issue.number }}' }]],
    ["another trigger's field", [{ run: 'echo ${{ github.event.comment.body }}' }]],
    ["an action's input", [{ uses: 'some/action@v1', with: { title: TITLE } }]],
    ['a step for another trigger', [{ if: "github.event_name == 'push'", run: `echo ${TITLE}` }]],
    [
      'a cleaned output',
      [
        { id: 'a', ...withTitle('echo "t=$(echo "$TITLE" | tr -cd a-z)" >> $GITHUB_OUTPUT') },
        { run: 'echo ${{ steps.a.outputs.t }}' },
      ],
    ],
  ])('not %s', (_, steps) => expect(verdicts(workflow('issues', steps))).toEqual([]));

  test('a trigger without secrets lowers it', () => {
    expect(verdicts(workflow(['pull_request'], [{ run: 'git push origin ${{ github.head_ref }}' }]))).toEqual([
      'injection Medium High',
    ]);
  });

  test('the flow crosses jobs, a reusable workflow and a local action', () => {
    const [finding, ...others] = check({
      [PATH]: `on: issues
jobs:
  second:
    needs: first
    uses: ./.github/workflows/inner.yml
    with:
      text: \${{ needs.first.outputs.title }}
  first:
    outputs:
      title: ${TITLE}
`,
      '.github/workflows/inner.yml':
        'on: workflow_call\njobs:\n  a:\n    steps:\n      - uses: ./tools/say\n        with:\n          what: ${{ inputs.text }}\n',
      'tools/say/action.yml': 'runs:\n  steps:\n    - run: |\n        set -e\n        echo "${{ inputs.what }}"\n',
    }).findings;
    expect(others).toEqual([]);
    expect([...new Set(finding.flow.map(({ path, line }) => `${path}:${line}`))]).toEqual([
      `${PATH}:10`,
      `${PATH}:7`,
      '.github/workflows/inner.yml:7',
      'tools/say/action.yml:5',
    ]);
    expect(finding).toMatchObject({ column: 15, end_column: 33 });
  });
});

describe("a pull request's code", () => {
  const BUILD = [HEAD, { run: 'npm ci' }];
  const on = 'pull_request_target';
  test.each([
    ['built', workflow(on, BUILD), 'untrusted_code High High'],
    ['as a local action', workflow(on, [HEAD, { uses: './build' }]), 'untrusted_code High High'],
    [
      'on a comment',
      workflow('issue_comment', [{ run: 'gh pr checkout ${{ github.event.issue.number }}\n./test.sh' }]),
      'untrusted_code High High',
    ],
    [
      'fetched by git',
      workflow(on, [
        {
          run: 'git fetch origin pull/$N/head\ngit checkout FETCH_HEAD\nmake',
          env: { N: '${{ github.event.number }}' },
        },
      ]),
      'untrusted_code High High',
    ],
    ['with a secret', workflow(on, BUILD, { env: { KEY: '${{ secrets.KEY }}' } }), 'secret_exposure Critical High'],
    [
      'behind a label',
      workflow(on, BUILD, { if: "contains(github.event.pull_request.labels.*.name, 'ok')" }),
      'untrusted_code High Low',
    ],
    [
      'behind half a condition',
      workflow(on, BUILD, { if: 'github.event.pull_request.head.repo.fork == false || always()' }),
      'untrusted_code High High',
    ],
  ])('%s', (_, files, verdict) => expect(verdicts(files)).toEqual([verdict]));

  const afterRun = workflow({ workflow_run: { workflows: ['Build'] } }, [
    { ...HEAD, with: { ref: '${{ github.event.workflow_run.head_sha }}' } },
    { run: 'make' },
  ]);
  test.each([
    ['without privilege', workflow('pull_request', BUILD)],
    ['of the base', workflow(on, [{ uses: HEAD.uses }, { run: 'npm ci' }])],
    ['only read', workflow(on, [HEAD, { run: 'git diff --stat\necho "run npm ci"' }])],
    ['in a folder apart', workflow(on, [{ ...HEAD, with: { ...HEAD.with, path: 'theirs' } }, { run: 'npm ci' }])],
    [
      "of the repo's own branches",
      workflow(on, BUILD, { if: 'github.event.pull_request.head.repo.full_name == github.repository' }),
    ],
    [
      'after a workflow that only pushes set off',
      { ...afterRun, '.github/workflows/build.yml': { name: 'Build', on: 'push' } },
    ],
  ])('not %s', (_, files) => expect(verdicts(files)).toEqual([]));

  test('after a workflow that pull requests set off', () => {
    expect(verdicts({ ...afterRun, '.github/workflows/build.yml': { name: 'Build', on: 'pull_request' } })).toEqual([
      'untrusted_code High High',
    ]);
  });
});

test.each([
  ['job:\n  script: echo "$CI_MERGE_REQUEST_TITLE"', []],
  ['job:\n  script:\n    - eval "echo $CI_MERGE_REQUEST_TITLE"', ['injection Medium High']],
  [
    'include: [{ local: /ci/base.yml }]\njob:\n  extends: .base\n  variables: { NOTE: "by $CI_COMMIT_AUTHOR" }',
    ['injection Medium High'],
  ],
  [
    'include: ci/base.yml\njob:\n  variables: { NOTE: $CI_COMMIT_TITLE }\n  script: [!reference [.base, script]]',
    ['injection Medium High'],
  ],
  ['include: ci/base.yml\njob:\n  extends: .base\n  variables: { NOTE: $CI_COMMIT_SHA }', []],
  [
    'job:\n  script:\n    - git fetch origin merge-requests/$MR/head\n    - git checkout FETCH_HEAD\n    - make',
    ['untrusted_code High Medium'],
  ],
])('GitLab: %j', (text, expected) => {
  expect(
    verdicts({ '.gitlab-ci.yml': text, 'ci/base.yml': '.base:\n  script:\n    - ssh deploy "log $NOTE"' }),
  ).toEqual(expected);
});

test.each([
  ['on: issues\njobs: [\n', 'it is not valid YAML, from line 3'],
  ['on: &a [*a]', 'the alias on line 1 cannot be expanded'],
])('%j is listed with the cause', (text, cause) => {
  const { files, unchecked } = check({ [PATH]: text });
  expect(files).toMatchObject([{ path: PATH, status: 'skipped' }]);
  expect(unchecked).toEqual([`${PATH} could not be read: ${cause}.`]);
});

test('an action that uses itself, and jobs that need each other, end', () => {
  const jobs = { a: { needs: 'b', steps: [{ uses: './', with: { x: TITLE } }] }, b: { needs: 'a' } };
  const steps = [{ uses: './' }, { run: 'echo ${{ inputs.x }}' }];
  expect(verdicts({ [PATH]: { on: 'issues', jobs }, 'action.yml': { runs: { steps } } })).toEqual([
    'injection High High',
  ]);
});
