import './design/fonts.css'
import './design/theme.css'
import './design/base.css'
import './design/controls.css'
import './design/overlays.css'
import { render } from 'preact'
import { App } from './App.tsx'
import { refusals } from './connection/api.ts'
import { checkSession } from './connection/session.ts'
import { applyAppearance } from './design/appearance.ts'
import { followLinks } from './shell/router.ts'
import { watchTimers } from './timers/timers.ts'

applyAppearance()
followLinks()
watchTimers()
// Runs now, and again whenever the server refuses the credential.
refusals.subscribe(() => void checkSession())
render(<App />, document.getElementById('app') as HTMLElement)
// Browsers offer a service worker only over HTTPS and on localhost. Without one the app needs the server to open.
navigator.serviceWorker?.register('/sw.js').catch(() => {})
