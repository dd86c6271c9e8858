import { describe, test } from 'vitest';
import { expectEdges } from '../support/markers';

describe('C++', () => {
  test('namespaces, using directives and definitions outside their class', () =>
    expectEdges({
      'stage/rig.h': `namespace stage { namespace light {
          int channels();
          class STAGE_EXPORT Rig { public: Rig(int size); void raise(); static Rig* shared(); private: int height_ GUARDED_BY(lock_); };
        } namespace sound { inline int channels() { return 2; } } }`,
      'stage/rig.cc': `#include "rig.h"
        int stage::light::channels() { return 12; }
        using namespace stage::light;
        Rig::Rig(int size) { raise(); } // -> rig.cc#Rig.raise
        void Rig::raise() { channels(); } // -> rig.cc#stage.light.channels
        Rig* Rig::shared() { return new Rig(1); } // -> rig.cc#Rig.Rig`,
      'stage/cue.cc': `#include "rig.h"
        namespace lamps = stage::light;
        using stage::sound::channels;
        int cue(int size) {
          lamps::Rig rig(size); // -> rig.cc#Rig.Rig
          lamps::Rig::shared()->raise(); // -> rig.cc#Rig.shared, rig.cc#Rig.raise
          return channels(); // -> stage.sound.channels
        }`,
    }));

  test('overloads go by number and type, with defaults from the prototype', () =>
    expectEdges({
      'log/put.hpp': `struct Text { Text(const char* c); };
        void put(int value, int width = 0);
        void put(const Text& text);
        void put(double value);`,
      'log/put.cpp':
        '#include "put.hpp"\nvoid put(double value) {}\nvoid put(int value, int width) {}\nvoid put(const Text& text) {}',
      'log/main.cpp': `#include "put.hpp"
        int main() {
          put(1.5); // -> put.cpp#put
          put(1); // -> put.cpp#put~2
          put("a"); // -> put.cpp#put~3
          put(1, 2, 3); // -> ?put
        }`,
    }));

  test('smart pointers, containers and templates pass their contents on', () =>
    expectEdges({
      'zoo/zoo.cpp': `struct Cat { void purr() {} int size() { return 0; } };
        template <class T> struct Cage { T* operator->(); T& open(); };
        using Cats = std::vector<std::unique_ptr<Cat>>;
        template <class T> void pet(T& any) { any.purr(); } // -> ?purr
        void visit(Cats& cats, std::map<int, Cat> byAge, Cage<Cat> cage, Cat* many) {
          cats[0]->purr(); // -> Cat.purr
          cats.size(); // -> none
          for (const auto& cat : cats) cat->purr(); // -> Cat.purr
          for (auto& [age, cat] : byAge) cat.purr(); // -> Cat.purr
          byAge.find(1)->second.purr(); // -> Cat.purr
          std::make_shared<Cat>()->purr(); // -> Cat.purr
          cage->purr(); // -> Cat.purr
          cage.open().purr(); // -> Cage.open, Cat.purr
          auto first = [&] { return many[0]; };
          first().purr(); // -> Cat.purr
        }`,
    }));

  test('only a virtual method is overridden, from definition to definition', () =>
    expectEdges({
      'forge/tool.hpp': `struct Tool { virtual int strike(); int weigh(); };
        struct Hammer : Tool { int strike(); int weigh(); class Head; };`,
      'forge/tool.cpp': '#include "tool.hpp"\nint Tool::strike() { return 0; }\nint Tool::weigh() { return 0; }',
      'forge/hammer.cpp': `#include "tool.hpp"
        class Hammer::Head { public: int mass() { return 1; } };
        int Hammer::strike() { // => references Hammer, overrides tool.cpp#Tool.strike
          Head head;
          return Tool::strike() + head.mass(); // -> tool.cpp#Tool.strike, Hammer.Head.mass
        }
        int Hammer::weigh() { return 1; } // => references Hammer`,
    }));

  test("a test's body sees its fixture, and C functions are reached through their header", () =>
    expectEdges({
      'lib/sum.h': '#ifdef __cplusplus\nextern "C" {\n#endif\nint sum(int a);\n#ifdef __cplusplus\n}\n#endif',
      'lib/sum.c': 'int sum(int a) { return a; }',
      'lib/sum_test.cc': `#include "sum.h"
        LIB_BEGIN_NAMESPACE
        class SumTest : public testing::Test { protected: LIB_INLINE int input() const LIB_NOEXCEPT { return 1; } };
        TEST_F(SumTest, Adds) { EXPECT_EQ(1, sum(input())); } // -> sum.c#sum, SumTest.input
        LIB_END_NAMESPACE`,
    }));
});

test('a new value of a library type picks its overload, and no overload is guessed', () =>
  expectEdges({
    'shop/till.cpp': `void scan(QString code) {}
      void scan(QUrl address) {}
      template <class T> void keep(T item);
      template <class T> void keep(T item) {}
      struct Till {
        template <class T> void add(T item);
        void ring(QString text);
        void ring(QString text) const;
      };
      template <class T> void Till::add(T item) {}
      void use(QUrl known, Till till) {
        scan(QUrl("a")); // -> scan~2
        scan(known.host()); // -> ?scan
        keep(known.host()); // -> keep~2
        till.add(known.host()); // -> Till.add~2
        till.ring(known.host()); // -> Till.ring (inferred)
      }`,
  }));
