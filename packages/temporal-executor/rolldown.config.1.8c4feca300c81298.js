import 'node:module';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DefaultLogger, bundleWorkflowCode } from '@temporalio/worker';
import { defineConfig } from 'rolldown';
var rolldown_config_default = defineConfig({
  input: 'src/index.ts',
  platform: 'node',
  external: [/^@temporalio\//],
  plugins: [
    {
      name: 'temporal-workflows',
      writeBundle: async () => {
        const logger = new DefaultLogger('WARN');
        const { code } = await bundleWorkflowCode({
          workflowsPath: resolve('src/workflows.ts'),
          logger,
        });
        writeFileSync('dist/workflows.bundle.cjs', code);
      },
    },
  ],
  output: {
    dir: 'dist',
    cleanDir: true,
  },
});
export { rolldown_config_default as default };

//# sourceMappingURL=data:application/json;charset=utf-8;base64,eyJ2ZXJzaW9uIjozLCJmaWxlIjoicm9sbGRvd24uY29uZmlnLjEuOGM0ZmVjYTMwMGM4MTI5OC5qcyIsIm5hbWVzIjpbXSwic291cmNlcyI6WyJyb2xsZG93bi5jb25maWcudHMiXSwic291cmNlc0NvbnRlbnQiOlsiaW1wb3J0IHsgd3JpdGVGaWxlU3luYyB9IGZyb20gJ25vZGU6ZnMnO1xuaW1wb3J0IHsgcmVzb2x2ZSB9IGZyb20gJ25vZGU6cGF0aCc7XG5pbXBvcnQgeyBidW5kbGVXb3JrZmxvd0NvZGUsIERlZmF1bHRMb2dnZXIgfSBmcm9tICdAdGVtcG9yYWxpby93b3JrZXInO1xuaW1wb3J0IHsgZGVmaW5lQ29uZmlnLCB0eXBlIFBsdWdpbiB9IGZyb20gJ3JvbGxkb3duJztcblxuLyoqIExlZnQgdG8gdGhlIHdvcmtlciwgdGhpcyB3b3VsZCBjb3N0IGV2ZXJ5IHN0YXJ0IHNvbWUgc2Vjb25kcy4gKi9cbmNvbnN0IHRlbXBvcmFsV29ya2Zsb3dzOiBQbHVnaW4gPSB7XG4gIG5hbWU6ICd0ZW1wb3JhbC13b3JrZmxvd3MnLFxuICB3cml0ZUJ1bmRsZTogYXN5bmMgKCkgPT4ge1xuICAgIGNvbnN0IGxvZ2dlciA9IG5ldyBEZWZhdWx0TG9nZ2VyKCdXQVJOJyk7XG4gICAgY29uc3QgeyBjb2RlIH0gPSBhd2FpdCBidW5kbGVXb3JrZmxvd0NvZGUoeyB3b3JrZmxvd3NQYXRoOiByZXNvbHZlKCdzcmMvd29ya2Zsb3dzLnRzJyksIGxvZ2dlciB9KTtcbiAgICB3cml0ZUZpbGVTeW5jKCdkaXN0L3dvcmtmbG93cy5idW5kbGUuY2pzJywgY29kZSk7XG4gIH0sXG59O1xuXG4vLyBUYXN1a2kncyBvd24gcGFja2FnZXMgYXJlIGJ1bmRsZWQgaW4sIHNvIHRoYXQgdGhpcyBvbmUgaW5zdGFsbHMgYWxvbmUgYmVzaWRlIHRoZSBidW5kbGVkIGNvbW1hbmQuXG5leHBvcnQgZGVmYXVsdCBkZWZpbmVDb25maWcoe1xuICBpbnB1dDogJ3NyYy9pbmRleC50cycsXG4gIHBsYXRmb3JtOiAnbm9kZScsXG4gIGV4dGVybmFsOiBbL15AdGVtcG9yYWxpb1xcLy9dLFxuICBwbHVnaW5zOiBbdGVtcG9yYWxXb3JrZmxvd3NdLFxuICBvdXRwdXQ6IHsgZGlyOiAnZGlzdCcsIGNsZWFuRGlyOiB0cnVlIH0sXG59KTtcbiJdLCJtYXBwaW5ncyI6Ijs7Ozs7QUFnQkEsSUFBQSwwQkFBZSxhQUFhO0NBQzFCLE9BQU87Q0FDUCxVQUFVO0NBQ1YsVUFBVSxDQUFDLGdCQUFnQjtDQUMzQixTQUFTLENBQUM7RUFiVixNQUFNO0VBQ04sYUFBYSxZQUFZO0dBQ3ZCLE1BQU0sU0FBUyxJQUFJLGNBQWMsTUFBTTtHQUN2QyxNQUFNLEVBQUUsU0FBUyxNQUFNLG1CQUFtQjtJQUFFLGVBQWUsUUFBUSxrQkFBa0I7SUFBRztHQUFPLENBQUM7R0FDaEcsY0FBYyw2QkFBNkIsSUFBSTtFQUNqRDtDQVFVLENBQWlCO0NBQzNCLFFBQVE7RUFBRSxLQUFLO0VBQVEsVUFBVTtDQUFLO0FBQ3hDLENBQUMifQ==
