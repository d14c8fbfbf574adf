/** Says what `otherShapesOf` found, and what to change. It follows the document's name, or "It". */
export function shapesNotice(shapes: readonly string[]): string {
  const rich = shapes.some((shape) => shape.startsWith('Y.XmlFragment'))
  const way = `The editor that wrote it must bind to doc.getText("contents")${rich ? ', as plain text or Markdown' : ''}`
  return `holds content in ${shapes.join(' and ')}, which Stockpot keeps but cannot read. ${way}.`
}
