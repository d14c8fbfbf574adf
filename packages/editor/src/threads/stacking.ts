const GAP = 10

export interface Box {
  /** Where its passage is. */
  wanted: number
  height: number
}

/**
 * The tops of cards in a column: each as near its passage as the ones before allow. The card at `fixed` stands exactly
 * beside its passage, and pushes those before it upwards.
 */
export function stack(boxes: Box[], fixed: number): number[] {
  let bottom = 0
  const tops = boxes.map(({ wanted, height }, index) => {
    const top = index === fixed ? Math.max(wanted, GAP) : Math.max(wanted, bottom + GAP)
    bottom = top + height
    return top
  })
  for (let index = fixed - 1; index >= 0; index--)
    tops[index] = Math.min(tops[index] ?? 0, (tops[index + 1] ?? 0) - GAP - (boxes[index]?.height ?? 0))
  return tops
}
