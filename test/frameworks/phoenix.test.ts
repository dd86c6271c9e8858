import { expect, onTestFinished, test } from 'vitest';
import { exportRecords } from '../../server/src/tools/graph/export';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const web = (quoted: string) => `defmodule PierWeb do
  def controller do
    quote do
      unquote(shared())
      def title, do: "Pier"
    end
  end
  def router, do: quote(do: use(Phoenix.Router))
  def html, do: quote(do: import(Pier.Paint))
  defp shared do
    quote do
      ${quoted}
    end
  end
  defmacro __using__(which), do: apply(__MODULE__, which, [])
end`;

const library = `defmodule Pier.Ropes do
  def tie(a), do: a
  def cut(a), do: a
end
defmodule Pier.Paint do
  def coat(a), do: a
end`;

test('what use brings in, protocols and behaviours', () =>
  expectEdges({
    'pier/lib/web.ex': web('import Pier.Ropes, only: [tie: 1]\nalias Pier.Paint'),
    'pier/lib/library.ex': library,
    'pier/lib/boats.ex': `defmodule PierWeb.Boats do
        use PierWeb, :controller
        def show(conn) do
          tie(conn) # -> Pier.Ropes.tie (inferred)
          cut(conn) # -> ?cut
          coat(conn) # -> ?coat
          Paint.coat(conn) # -> Pier.Paint.coat (inferred)
          title() # -> PierWeb.controller.title (inferred)
        end
      end
      defmodule Pier.Other do
        def go do
          import Pier.Paint
          coat(1) # -> Pier.Paint.coat
          PierWeb.Boats.title() # -> PierWeb.controller.title (inferred)
          apply(Pier.Ropes, :cut, [1]) # -> ?apply, Pier.Ropes.cut
          Keyword.get(Pier.Ropes, :cut, [1]) # -> none
        end
      end`,
    'pier/lib/floats.ex': `defprotocol Pier.Floats do
        def draught(thing)
      end
      defimpl Pier.Floats, for: Map do
        def draught(_), do: 1 # => overrides Pier.Floats.draught
      end
      defmodule Pier.Crane do
        @callback hoist(load :: term) :: term
        def hoist(load), do: Application.get_env(:pier, :crane).hoist(load) # -> Pier.Crane.hoist~2 (inferred)
      end
      defmodule Pier.Winch do
        @behaviour Pier.Crane
        def hoist(load), do: load # => overrides Pier.Crane.hoist~2
        def hoist(load, _), do: load # => none
        def go, do: Pier.Crane.hoist(1) # -> Pier.Crane.hoist
      end`,
  }));

test('servers, workers and plugs are called back', () =>
  expectEdges({
    'pier/lib/gate.ex': `defmodule Gate do
        use GenServer
        def start_link(a), do: GenServer.start_link(__MODULE__, a) # -> Gate.init (inferred)
        def shut(pid), do: GenServer.call(pid, {:shut, 1}) # -> Gate.handle_call~2 (inferred)
        def odd(pid), do: GenServer.call(pid, :odd) # -> none
        def init(_), do: Process.send_after(self(), :tick, 1) # -> ?self, Gate.handle_info (inferred)
        def tell(pid), do: send(pid, :tick) # -> ?send
        def handle_call(:open, _, s), do: s
        def handle_call({:shut, _} = message, _, s), do: s
        def handle_info(:tick, s), do: s
      end
      defmodule Dredge do
        use Oban.Worker
        def perform(_), do: :ok
      end
      defmodule Dance do
        def new(_), do: 1
        def perform(_), do: :ok
      end
      defmodule Toll do
        def call(conn, _), do: conn
      end
      defmodule Keeper do
        plug Toll # -> ?plug, Toll.call (inferred)
        plug :check when action in [:show] # -> ?plug, Keeper.check (inferred)
        def check(pid, _) do
          GenServer.call(pid, :open) # -> Gate.handle_call (inferred)
          %{} |> Dredge.new() |> Oban.insert() # -> Dredge.perform (inferred)
          Dance.new(1) # -> Dance.new
        end
      end`,
  }));

test('a router provides its routes and calls their actions, and what use brings in follows an edit', async () => {
  const workspace = await openWorkspace({
    'pier/lib/web.ex': web('import Pier.Paint'),
    'pier/lib/library.ex': library,
    'pier/lib/router.ex': `defmodule PierWeb.Router do
        use PierWeb, :router
        scope "/v1", PierWeb do
          resources "/boats", BoatController, only: [:show] do
            post "/ropes", BoatController, :tie
          end
          scope path: "/desk", alias: Desk do
            live "/tides", TideLive, :index
          end
          forward "/hooks", Hooks
        end
      end`,
    'pier/lib/pages.ex': `defmodule PierWeb.BoatController do
        use PierWeb, :controller
        def show(conn, _), do: cut(conn)
        def index(conn, _), do: conn
        def tie(conn, _), do: conn
      end
      defmodule PierWeb.Desk.TideLive do
        def mount(_, _, socket), do: socket
      end
      defmodule PierWeb.Hooks do
        use Plug.Router
        put "/bell/:name", do: conn
      end`,
  });
  onTestFinished(() => workspace.close());
  const { engine } = workspace;
  const called = () =>
    [...exportRecords(engine)].flatMap((one: any) =>
      one.kind === 'calls' && one.confidence === 'inferred' ? one.to.split('#')[1] : [],
    );
  const actions = ['PierWeb.BoatController.show', 'PierWeb.BoatController.tie', 'PierWeb.Desk.TideLive.mount'];
  expect(called()).toEqual(actions);
  const { text } = await runTool(engine, 'contracts', { action: 'list' });
  for (const route of [
    'GET::/v1/boats/{id}',
    'POST::/v1/boats/{boat_id}/ropes',
    'GET::/v1/desk/tides',
    'PUT::/v1/hooks/bell/{name}',
  ])
    expect(text).toContain(route);

  await workspace.write({ 'pier/lib/web.ex': web('import Pier.Ropes') });
  expect(called()).toEqual(['Pier.Ropes.cut', ...actions]);
  expect(graphLines(engine)).toEqual(await rebuiltLines(workspace.roots));
});
