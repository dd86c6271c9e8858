// A monorepo of four services over HTTP and gRPC, and a fifth service in a repository of its own.
import fs from 'node:fs';
import path from 'node:path';

const flask = 'from flask import Flask\nimport requests\nimport dock_pb2_grpc\n\napp = Flask(__name__)\n';

const files = {
  'harbour/dock.proto': `syntax = "proto3";
package port;
service Dock { rpc Moor(Boat) returns (Boat); }
message Boat { string name = 1; }
`,
  'harbour/services/gate/package.json': '{ "name": "gate" }\n',
  'harbour/services/gate/pages/arrivals/by-sea/this-week/index.ts': `import { askForClearance } from '../../../clearance';
export function handler() {
  return askForClearance();
}
`,
  'harbour/services/gate/pages/departures/by-sea/this-week/index.ts': 'export function handler() {}\n',
  'harbour/services/gate/pages/tides.ts': 'export function handler() {}\n',
  'harbour/services/gate/clearance.ts': `import { listBerths } from './generated/quay';
export function askForClearance() {
  listBerths();
  return fetch('http://tower/clearances', { method: 'POST' });
}
`,
  'harbour/services/gate/generated/quay.ts': `export function listBerths() {
  return fetch('http://quay/berths');
}
export function handler() {}
`,
  'harbour/services/tower/app.py': `${flask}
@app.post("/clearances")
def grant_clearance():
    requests.post("http://customs/declarations")
    return reserve_a_berth_for_the_arriving_boat_and_its_crew()

def reserve_a_berth_for_the_arriving_boat_and_its_crew():
    return dock_pb2_grpc.DockStub(channel).Moor(None)
`,
  'harbour/services/quay/app.py': `${flask}
class Quay(dock_pb2_grpc.DockServicer):
    def Moor(self, boat, context):
        return boat

@app.get("/berths")
def show_berths():
    return []
`,
  'harbour/services/quay/tests/test_moor.py': `import dock_pb2_grpc
def test_moor():
    dock_pb2_grpc.DockStub(channel).Moor(None)
`,
  'harbour/services/tug/app.py': `${flask}
def tow():
    requests.post("http://tower/clearances")
    dock_pb2_grpc.DockStub(channel).Moor(None)
`,
  ...Object.fromEntries(
    ['gate', 'tower', 'quay', 'tug'].map((name) => [`harbour/services/${name}/Dockerfile`, 'FROM scratch\n']),
  ),
  'customs/requirements.txt': 'flask\n',
  'customs/app.py': `from flask import Flask
app = Flask(__name__)

@app.post("/declarations")
def declare_cargo():
    return "ok"
`,
};

export function writeHarbour(folder) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}
