import './design/fonts.css'
import './design/theme.css'
import './design/base.css'
import './design/controls.css'
import './design/overlays.css'
import { setAsideOldCopies } from '@stockpot/editor'
import { render } from 'preact'
import { App } from './App.tsx'
import { refusals } from './connection/api.ts'
import { checkSession, may, session } from './connection/session.ts'
import { applyAppearance } from './design/appearance.ts'
import { followLinks } from './shell/router.ts'
import { watchTimers } from './timers/timers.ts'

applyAppearance()
followLinks()
watchTimers()
// This goes by the role that the browser last knew, so it comes before the server is asked.
if (session.value && !may('recipes:write')) setAsideOldCopies(session.value.principal.id).catch(() => {})
// Runs now, and again whenever the server refuses the credential.
refusals.subscribe(() => void checkSession())
render(<App />, document.getElementById('app') as HTMLElement)
// Browsers offer a service worker only over HTTPS and on localhost. Without one the app needs the server to open.
navigator.serviceWorker?.register('/sw.js').catch(() => {})
