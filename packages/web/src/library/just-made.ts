/** The id of the document that was created here last, until its editor has taken the focus. */
export const justMade: { id?: number } = {}
