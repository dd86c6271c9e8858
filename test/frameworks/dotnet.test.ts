import { expect, onTestFinished, test } from 'vitest';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

test('requests, notifications, consumers and jobs', () =>
  expectEdges({
    'pier/Dock.cs': `namespace Pier;
      class Boat { public void Sail() {} }
      class Moor : IRequest<Boat> {}
      class Remoor : Moor {}
      class Ebb : INotification { public void Log() {} }
      class Crew : IRequestHandler<Moor, Boat>, ICommandHandler<Remoor>, INotificationHandler<Ebb> {
        public Task<Boat> Handle(Moor request, CancellationToken stop) => null;
        public Task Handle(Remoor request, CancellationToken stop) => null;
        public Task Handle(Ebb ebb, CancellationToken stop) => null;
      }
      class Watch : IConsumer<Ebb> {
        public async Task Consume(ConsumeContext<Ebb> context) => context.Message.Log(); // -> Ebb.Log (inferred)
      }
      class Dock(IMediator mediator, IPublishEndpoint bus, IEmailSender mail) {
        async Task Run(Moor moor, Remoor again, Ebb ebb) {
          (await mediator.Send(moor)).Sail(); // -> Crew.Handle (inferred), Boat.Sail (inferred)
          await mediator.Send(again); // -> Crew.Handle~2 (inferred)
          await mediator.Publish(ebb); // -> Crew.Handle~3 (inferred)
          await bus.Publish(ebb); // -> Watch.Consume (inferred)
          await bus.Publish<Ebb>(new { }); // -> Watch.Consume (inferred)
          await mail.Send(moor); // -> none
          BackgroundJob.Enqueue<Boat>(boat => boat.Sail()); // -> Boat.Sail (inferred)
          Other.Enqueue<Boat>(boat => boat.Sail()); // -> ?Sail
        }
      }`,
  }));

const view = {
  'pier/Models.cs': `namespace Pier;
    class Boat { public string Name { get; set; } }
    class Gauge { public int Level { get; set; } public void Reset() {} }
    partial class DockModel {
      [ObservableProperty] private Boat _first; // -> DockModel.OnFirstChanged (inferred)
      public List<Boat> Boats { get; }
      public string Name { get; }
      [RelayCommand] private async Task MoorAsync() {}
      partial void OnFirstChanged(Boat value) {}
      [ObservableProperty] Gauge _gauge;
      Gauge Make() => new Gauge(); // -> Gauge
      string Label() => First.Name; // => references DockModel._first, references Boat.Name
    }`,
  'pier/Dock.xaml.cs': `namespace Pier;
    partial class Dock : Window {
      Dock() { DataContext = new DockModel(); }
      public int Depth { get; }
      void OnOpen(object sender, EventArgs e) => tide.Reset(); // -> Gauge.Reset (inferred)
      void Close() {}
    }`,
  'pier/Dock.xaml': `<Window x:Class="Pier.Dock" xmlns:p="clr-namespace:Pier"> -- => references Dock (inferred)
    <Button Click="OnOpen"/> -- -> Dock.OnOpen (inferred)
    <Button Content="OnOpen" Mode="Close"/> -- -> none
    <p:Gauge x:Name="tide" Level="{x:Bind Depth}"/> -- => references Gauge (inferred), references Gauge.Level (inferred), references Dock.Depth (inferred)
    <Button Command="{Binding MoorCommand}"/> -- => references DockModel.MoorAsync (inferred)
    <Label Text="{Binding Mode=OneWay, Path=First.Name}"/> -- => references DockModel._first (inferred), references Boat.Name (inferred)
    <Label Text="{Binding Level, ElementName=tide}"/> -- => references Gauge.Level (inferred)
    <Label Text="{Binding Name, Source={StaticResource spare}}"/> -- => references ?Name
    <Grid DataContext="{Binding First}">
      <Label Text="{Binding Name}"/> -- => references Boat.Name (inferred)
    </Grid>
    <List ItemsSource="{Binding Boats}"><List.ItemTemplate><DataTemplate>
      <Label Text="{Binding Name}"/> -- => references Boat.Name (inferred)
      <Label Text="{Binding DataContext.Name, RelativeSource={RelativeSource AncestorType=Window}}"/> -- => references DockModel.Name (inferred)
    </DataTemplate></List.ItemTemplate></List>
    <Window.Resources>
      <DataTemplate><Label Text="{Binding Name}"/></DataTemplate> -- => references ?Name
      <DataTemplate x:DataType="p:Boat">
        <Label Text="{x:Bind Name}"/> -- => references Boat.Name (inferred)
      </DataTemplate>
    </Window.Resources>
    </Window>`,
};

test("a view's handlers, elements and bindings", () => expectEdges(view));

test("a view's edges follow edits", async () => {
  const workspace = await openWorkspace(view);
  onTestFinished(() => workspace.close());
  for (const [key, from, to] of [
    ['pier/Dock.xaml', '<p:Gauge', '<p:Boat'],
    ['pier/Dock.xaml.cs', 'new DockModel', 'new Boat'],
    ['pier/Models.cs', '_first;', '_last;'],
  ]) {
    await workspace.write({ [key]: view[key].replace(from, to) });
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  }
});
