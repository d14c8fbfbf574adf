// Runs in the browser: the least that an MCP host does to show a card, with the Apps SDK's own bridge.
import { AppBridge, PostMessageTransport } from '@modelcontextprotocol/ext-apps/app-bridge'

/** What the specification has a host apply to a page that names no origins. */
const POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; media-src 'self' data:; connect-src 'none'"

/** `callTool` and `openLink` are the test's. */
window.showCard = async ({ html, input, result, theme }) => {
  const frame = Object.assign(document.createElement('iframe'), { title: 'Card' })
  frame.sandbox = 'allow-scripts'
  frame.style = 'display: block; width: 100%; max-width: 736px; border: 0'
  document.body.replaceChildren(frame)
  const capabilities = { serverTools: {}, openLinks: {} }
  const bridge = new AppBridge(null, { name: 'Test host', version: '1' }, capabilities, { hostContext: { theme } })
  bridge.oncalltool = (params) => window.callTool(params)
  bridge.onopenlink = ({ url }) => window.openLink(url)
  bridge.onsizechange = ({ height }) => (frame.style.height = `${height}px`)
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: input })
    await bridge.sendToolResult(result)
  }
  window.setTheme = (theme) => bridge.setHostContext({ theme })
  await window.bridge?.close()
  window.bridge = bridge
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow))
  frame.srcdoc = html.replace('<head>', `<head><meta http-equiv="Content-Security-Policy" content="${POLICY}">`)
}
