// For the runner that follows pull requests. It is loaded only under `land: pr`.
export { follow, type FollowedTask } from './follow/follow.ts';
export { objectionTo, readIssue, type IssueTalk } from './issues/read-issue.ts';
export { openPullRequests, pullRequestsOf } from './open.ts';
export type { PullRequests } from './pull-requests.ts';
export { Recent } from './recent.ts';
export { describeStop } from './text/describe-stop.ts';
