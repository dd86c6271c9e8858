import { expect, onTestFinished, test } from 'vitest';
import { xmlElements } from '../../server/src/frameworks/kit/xml';
import { runTool } from '../../server/src/tools/run-tool';
import { graphLines, rebuiltLines } from '../support/graph-lines';
import { expectEdges } from '../support/markers';
import { openWorkspace } from '../support/workspace';

const boat = `package pier;
  public class Boat {
    String name; Mast mast; java.util.List<Mast> spares;
    public void setName(String name) {}
    public void sail() {}
    public static Boat launch() { return null; }
    public static class Mast { int height; }
  }`;

test('rows, beans and events in Spring', () =>
  expectEdges({
    'pier/pier/Boat.java': boat,
    'pier/pier/Dock.java': `package pier;
      import static org.mockito.Mockito.*;
      import com.baomidou.mybatisplus.core.mapper.BaseMapper;
      import com.google.common.eventbus.*;
      import org.springframework.context.ApplicationContext;
      import org.springframework.data.jpa.repository.JpaRepository;
      import org.springframework.data.repository.reactive.ReactiveCrudRepository;
      interface Boats extends JpaRepository<Boat, Long> {}
      interface Fleet extends ReactiveCrudRepository<Boat, Long> {}
      interface Rows extends BaseMapper<Boat> {}
      class Saved<T> {}
      class Ebb {}
      class Dock {
        @EventListener void boats(Saved<Boat> event) {}
        @EventListener void docks(Saved<Dock> event) {}
        @EventListener({Ebb.class}) void low() {}
        @Subscribe void heard(Ebb ebb) {}
        void run(Boats boats, Fleet fleet, Rows rows, ApplicationContext context, EventBus bus, Mail mail) {
          boats.findById(1L).get().sail(); // -> Boat.sail
          for (var one : boats.findAll()) one.sail(); // -> Boat.sail
          fleet.findAll().filter(one -> true).next().flatMap(fleet::save).subscribe(one -> one.sail()); // -> Boat.sail
          verify(mock(Boat.class), times(1)).sail(); // -> Boat.sail
          rows.selectById(1).sail(); // -> Boat.sail
          context.getBean("boat", Boat.class).sail(); // -> Boat.sail (inferred)
          context.publishEvent(new Saved<Boat>()); // -> Saved, Dock.boats (inferred)
          context.publishEvent(new Ebb()); // -> Ebb, Dock.low (inferred)
          bus.post(new Ebb()); // -> Ebb, Dock.heard (inferred)
          mail.post(new Ebb()); // -> Ebb
        }
      }`,
    'pier/beans.xml': `<beans>
      <bean id="a" class="pier.Boat" init-method="sail" destroy-method="sink"> -- -> Boat.sail (inferred)
        <property name="name"/> -- => references Boat.setName (inferred)
        <property name="mast.height"/> -- => references Boat.mast (inferred), references Boat.Mast.height (inferred)
      </bean>
      <bean class="pier.Boat$Mast"/> -- => references Boat.Mast (inferred)
      <bean class="pier.Boat" factory-method="launch"/> -- -> Boat.launch (inferred)
      <bean class="quay.Boat"><property name="name"/></bean> -- => none
      <task:scheduled ref="a" method="sail"/> -- -> Boat.sail (inferred)
      <!-- <bean class="pier.Boat"/> --> -- => none
      </beans>`,
    'pier/META-INF/spring.factories': 'a.Listener=\\\n  pier.Boat # => references Boat (inferred)',
    'pier/AndroidManifest.xml': `<manifest xmlns:android="http://schemas.android.com/apk/res/android">
      <activity android:name=".Boat"/> -- => references Boat (inferred)
      <action android:name="pier.Boat"/> -- => none
      </manifest>`,
    'pier/res/layout/dock.xml': `<Frame xmlns:android="http://schemas.android.com/apk/res/android" tools:context=".Boat">
      <pier.Boat/> -- => references Boat (inferred)
      <Button android:onClick="sail"/> -- -> Boat.sail (inferred)
      </Frame>`,
  }));

const mapper = `<mapper namespace="pier.Boats">
  <resultMap id="row" type="boat"> -- => references Boat (inferred)
    <result property="name"/> -- => references Boat.setName (inferred)
    <collection property="spares"> -- => references Boat.spares (inferred)
      <id property="height"/> -- => references Boat.Mast.height (inferred)
    </collection>
  </resultMap>
  <sql id="columns">name</sql>
  <select id="like" parameterType="pier.Boat" resultMap="row"> -- => references Boats.like (inferred), references Boat (inferred), references resultMap row (inferred)
    select <include refid="columns"/> -- -> sql columns (inferred)
    where name = #{name} -- => references Boat.name (inferred)
    <foreach item="mast">#{mast}</foreach> -- => none
  </select>
  </mapper>`;

test("a mapper file's statements, types and properties", () =>
  expectEdges({
    'pier/pier/Boat.java': boat,
    'pier/Boats.xml': mapper,
    'pier/pier/Boats.java': `package pier;
      interface Boats {
        String NS = "pier.Boats.";
        Boat like(Boat boat); // -> select like (inferred)
        @SelectProvider(type = Boat.class, method = "launch") Boat made(); // -> Boat.launch (inferred)
        default void direct(SqlSession session) {
          session.selectOne(NS + "like"); // -> select like (inferred)
          session.selectOne("quay.Boats.like"); // -> none
        }
      }`,
  }));

test("a mapper's edges follow edits on either side", async () => {
  const workspace = await openWorkspace({
    'pier/pier/Boat.java': boat,
    'pier/pier/Boats.java': 'package pier;\ninterface Boats { Boat like(Boat boat); int count(); }',
  });
  onTestFinished(() => workspace.close());
  for (const edit of [
    { 'pier/Boats.xml': mapper },
    { 'pier/Boats.xml': mapper.replace('"like"', '"count"').replaceAll('\n', '\r\n') },
    { 'pier/pier/Boat.java': boat.replace('setName', 'rename') },
  ]) {
    await workspace.write(edit);
    expect(graphLines(workspace.engine)).toEqual(await rebuiltLines(workspace.roots));
  }
  const { text } = await runTool(workspace.engine, 'get_call_chain', { symbol: 'Boats.count' });
  expect(text).toContain('sql columns');
});

test('XML that is deep, long or broken is read in one pass', () => {
  expect(
    xmlElements('<a b="c">'.repeat(50_000) + '</a></a><d e="')
      .at(-2)
      ?.attributes.get('b')?.text,
  ).toBe('c');
  expect(xmlElements('</a><')).toEqual([]);
});

test("Kotlin's invoke, delegates and containers", () =>
  expectEdges({
    'pier/Dock.kt': `import androidx.compose.runtime.*
      import kotlinx.coroutines.flow.*
      import org.koin.core.component.get
      import org.springframework.data.repository.*
      open class Boat { open fun sail() {} }
      class Yawl : Boat() { override fun sail() {} }
      class Moor {
        operator fun invoke(id: Int): Boat = Boat()
        operator fun invoke(name: String, tight: Boolean) {}
      }
      class Kept<K> { operator fun getValue(owner: Any?, property: Any): Boat = Boat() }
      class Dock(val moor: Moor, val done: () -> Unit, val boats: StateFlow<Boat>, val rows: CrudRepository<Boat, Long>) {
        val kept by Kept<Dock>()
        fun run(given: Moor, other: Dock) {
          moor(1).sail() // -> Moor.invoke, Boat.sail
          given("a", true) // -> Moor.invoke~2
          other.moor(1) // -> Moor.invoke
          done() // -> Dock.done
          kept.sail() // -> Boat.sail
          val held by remember { mutableStateOf(Boat()) }
          held.sail() // -> Boat.sail
          val latest by boats.collectAsState()
          latest.sail() // -> Boat.sail
          remember { listOf(Yawl(), Boat()) }[1].sail() // -> Yawl, Boat, Boat.sail
          ViewModelProvider(this)[Boat::class.java].sail() // -> Boat.sail (inferred)
          get<Boat>().sail() // -> Boat.sail (inferred)
          rows.findByIdOrNull(1L)?.sail() // -> Boat.sail
        }
      }`,
  }));
