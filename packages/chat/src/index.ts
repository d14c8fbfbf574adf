export { Assistant } from './assistant.ts'
export { forgetInConversations } from './forget.ts'
export { keyIn } from './model.ts'
export { ThreadAssistant } from './threads/thread-assistant.ts'
