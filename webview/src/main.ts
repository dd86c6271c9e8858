import '@vscode/codicons/dist/codicon.css';
import './controls.css';
import './page.css';
import './picture.css';
import { ask, listen } from './host';
import { Page } from './page';

const page = new Page();
listen((event) => page.handle(event));
void ask('ready', null);
