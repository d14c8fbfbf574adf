// Runs after Mermaid in a sandboxed frame, which has no origin and may load nothing. It answers each text with an SVG.
let drawn = 0

async function draw({ code, dark }) {
  self.mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
    theme: dark ? 'dark' : 'neutral',
    fontFamily: 'system-ui, sans-serif',
  })
  const holder = document.createElement('template')
  holder.innerHTML = (await self.mermaid.render(`diagram-${drawn++}`, code)).svg
  const svg = holder.content.querySelector('svg')
  const { width, height } = svg.viewBox.baseVal
  svg.setAttribute('width', width)
  svg.setAttribute('height', height)
  svg.style.maxWidth = ''
  // Mermaid writes HTML, and a picture has to be XML.
  return new XMLSerializer().serializeToString(svg)
}

addEventListener('message', ({ source, data, ports: [port] }) => {
  if (source !== parent) return
  draw(data).then(
    (svg) => port.postMessage({ svg }),
    (error) => port.postMessage({ problem: String(error?.message ?? error) }),
  )
})
