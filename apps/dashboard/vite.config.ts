import { defineConfig } from 'vite';

export default defineConfig({
  oxc: { jsx: { importSource: 'preact' } },
  // The server's content security policy allows nothing inline.
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false }, reportCompressedSize: false },
});
