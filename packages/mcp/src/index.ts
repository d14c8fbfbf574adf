export { asChange, changeFields } from './changes.ts'
export { createMcpEndpoint, type McpEndpoint } from './http.ts'
export { connectSession } from './in-process.ts'
export { PAGE_CHARS, sizeOf, startOf } from './paging.ts'
