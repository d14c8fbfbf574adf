const GAP = 10
/** A card may stand this far below its passage, if that keeps the cards before it on the page. */
const MOST_SLACK = 200

export interface Box {
  /** Where its passage is. */
  wanted: number
  height: number
}

/**
 * The tops of cards in a column: each as near its passage as the ones before allow. The card at `fixed` stands beside
 * its passage, and pushes those before it upwards.
 */
export function stack(boxes: Box[], fixed: number): number[] {
  const roomAbove = boxes.slice(0, Math.max(0, fixed)).reduce((sum, { height }) => sum + height + GAP, GAP)
  let bottom = 0
  const tops = boxes.map(({ wanted, height }, index) => {
    const lowest = index !== fixed ? bottom + GAP : roomAbove - wanted <= MOST_SLACK ? roomAbove : GAP
    const top = Math.max(wanted, lowest)
    bottom = top + height
    return top
  })
  for (let index = fixed - 1; index >= 0; index--)
    tops[index] = Math.min(tops[index] ?? 0, (tops[index + 1] ?? 0) - GAP - (boxes[index]?.height ?? 0))
  return tops
}
