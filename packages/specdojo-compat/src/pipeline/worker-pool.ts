import { runWorkerPool } from '@tasuki/pipeline-runner';

export type CompletionDrivenWorkerPoolResult = { launched: number; completed: number };

/** Rejects as soon as an item does. The product waits for the items that are still running. */
export function runCompletionDrivenWorkerPool<TItem, TResult>(options: {
  maxParallel: number;
  fillSlots: (openSlots: number) => Promise<TItem[]> | TItem[];
  runItem: (item: TItem) => Promise<TResult>;
  onSettled?: (
    item: TItem,
    result: TResult,
  ) => Promise<{ stop?: boolean } | void> | { stop?: boolean } | void;
}): Promise<CompletionDrivenWorkerPoolResult> {
  return new Promise((resolve, reject) => {
    const runItem = (item: TItem): Promise<TResult> => {
      const run = (async () => options.runItem(item))();
      run.catch(reject);
      return run;
    };
    runWorkerPool({ ...options, runItem }).then(resolve, reject);
  });
}
