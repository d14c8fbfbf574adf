import '../design/theme.css'
import '../design/base.css'
import '../design/controls.css'
import './cards.css'
import { render } from 'preact'
import { watchTimers } from '../timers/timers.ts'
import { Card } from './Card.tsx'
import { connectToHost } from './host.ts'

watchTimers()
render(<Card />, document.querySelector('main') as HTMLElement)
void connectToHost()
