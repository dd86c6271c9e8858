import '@vscode/codicons/dist/codicon.css';
import './controls.css';
import './page.css';
import './picture.css';
import { ChangePage } from './change/page';
import { ask, listen } from './host';
import { Page } from './page';

const page = document.body.dataset.page === 'change' ? new ChangePage() : new Page();
listen((event) => page.handle(event));
void ask('ready', null);
