export const GITHUB_WORKFLOW = /(?:^|\/)\.github\/workflows\/[^/]+\.ya?ml$/;
export const GITHUB_ACTION = /(?:^|\/)action\.ya?ml$/;
export const GITLAB_PIPELINE = /\.gitlab-ci\.ya?ml$/;

export const isWorkflow = (path: string): boolean =>
  GITHUB_WORKFLOW.test(path) || GITHUB_ACTION.test(path) || GITLAB_PIPELINE.test(path);
