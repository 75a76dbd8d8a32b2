// To import the package itself lazily would bundle all of it into one chunk, which `exec status` would then load.
export { openPipeline } from '@tasuki/pipeline-runner';
