import { describe, expect, test } from 'vitest';
import { contractsOf } from '../../server/src/tools/contracts/service';
import type { Files } from '../support/workspace';
import { open } from './support';

const within = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const rule = (call: string): string => `Use the shared client.\n\n\`\`\`clew\nforbidCalls: [${call}]\n\`\`\`\n`;

/** Each program serves and requests `GET /goats`, and its request is forbidden. */
const programs: Record<
  string,
  { app: Files; libraries: Record<string, Files>; installedIn(name: string): string; lines: string[] }
> = {
  TypeScript: {
    app: {
      'AGENTS.md': rule('axios.get'),
      'package.json': '{ "name": "farm", "dependencies": { "axios": "*", "express": "*" } }',
      'a.ts': `import axios from 'axios';
import express from 'express';
express().get('/goats', () => {});
export const list = () => axios.get('/goats');`,
    },
    libraries: {
      axios: {
        'package.json': '{ "name": "axios", "version": "1.0.0" }',
        'index.ts':
          'class Axios { get(url: string): unknown { return url; } }\nconst axios: Axios = new Axios();\nexport default axios;',
      },
      express: {
        'package.json': '{ "name": "express", "version": "1.0.0" }',
        'index.ts':
          'class App { get(path: string, handler: () => void): void {} }\nexport default function express(): App { return new App(); }',
      },
    },
    installedIn: (name) => `farm/node_modules/${name}`,
    lines: ['a.ts:3', 'a.ts:4'],
  },
  Python: {
    app: {
      'AGENTS.md': rule('requests.get'),
      '.venv/pyvenv.cfg': '',
      'pyproject.toml': '[project]\nname = "farm"\ndependencies = ["requests", "fastapi"]\n',
      'a.py': `import requests
from fastapi import FastAPI
app = FastAPI()
@app.get("/goats")
def goats(): ...
def load(): return requests.get("/goats")`,
    },
    libraries: {
      requests: { 'pyproject.toml': '[project]\nname = "requests"\n', 'requests/__init__.py': 'def get(url): ...\n' },
      fastapi: {
        'pyproject.toml': '[project]\nname = "fastapi"\n',
        'fastapi/__init__.py': 'class FastAPI:\n    def get(self, path): ...\n',
      },
    },
    installedIn: () => 'farm/.venv/lib/python3.12/site-packages',
    lines: ['a.py:4', 'a.py:6'],
  },
  Go: {
    app: {
      'AGENTS.md': rule('github.com/go-resty/resty/v2.New().R().Get'),
      'go.mod': 'module farm\nrequire (\n\tgithub.com/go-resty/resty/v2 v2.0.0\n\tgithub.com/gin-gonic/gin v1.0.0\n)\n',
      'a.go': `package farm
import ("github.com/gin-gonic/gin"; "github.com/go-resty/resty/v2")
func Serve() { gin.New().GET("/goats", func(c *gin.Context) {}) }
func Load() { resty.New().R().Get("/goats") }`,
    },
    libraries: {
      gin: {
        'go.mod': 'module github.com/gin-gonic/gin\n',
        'gin.go':
          'package gin\ntype Context struct{}\ntype Engine struct{}\nfunc New() *Engine { return nil }\nfunc (*Engine) GET(path string, h func(*Context)) {}\n',
      },
      resty: {
        'go.mod': 'module github.com/go-resty/resty/v2\n',
        'resty.go':
          'package resty\ntype Client struct{}\ntype Request struct{}\nfunc New() *Client { return nil }\nfunc (*Client) R() *Request { return nil }\nfunc (*Request) Get(url string) {}\n',
      },
    },
    installedIn: (name) =>
      name === 'gin' ? '~/go/github.com/gin-gonic/gin@v1.0.0' : '~/go/github.com/go-resty/resty/v2@v2.0.0',
    lines: ['a.go:3', 'a.go:4'],
  },
};

describe.each(Object.entries(programs))('%s', (_, { app, libraries, installedIn, lines: [route, request] }) => {
  test.each(['absent', 'installed', 'open'])(
    'a route, a request and a check match a library that is %s',
    async (state) => {
      const copies = Object.entries(state === 'absent' ? {} : libraries).map(([name, files]) =>
        within(state === 'open' ? name : installedIn(name), files),
      );
      const { workspace, ask } = await open(Object.assign(within('farm', app), ...copies));
      const { contracts } = await contractsOf(workspace.engine);
      expect(contracts.map(({ id, role, site }) => `${role} ${id} ${site.key}:${site.line}`).sort()).toEqual([
        `consumer http::GET::/goats farm/${request}`,
        `provider http::GET::/goats farm/${route}`,
      ]);
      const violations = (await ask('rules', { action: 'check' })).data.violations as { path: string; line: number }[];
      expect(violations.map(({ path, line }) => `${path}:${line}`)).toEqual([request]);
    },
  );
});
