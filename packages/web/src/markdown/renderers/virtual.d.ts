/** The address of the page that `vite.diagrams.js` makes. */
declare module 'virtual:diagram-frame' {
  const url: string
  export default url
}
