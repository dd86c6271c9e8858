// The standard types that pass a workspace's own types along.
class Object { String ToString(); Boolean Equals(Object other); Int32 GetHashCode(); Type GetType(); }
class Type { String Name; String FullName; }
struct Void {} struct Boolean {} struct Char {} struct Byte {} struct SByte {} struct Int16 {} struct UInt16 {}
struct Int32 {} struct UInt32 {} struct Int64 {} struct UInt64 {} struct Single {} struct Double {} struct Decimal {}
struct IntPtr {} struct UIntPtr {}

class String : IEnumerable<Char> {
  static String Empty; Int32 Length;
  static String Format(params Object[] parts); static String Concat(params Object[] parts); static String Join(params Object[] parts);
  String Trim(params Char[] ends); String TrimStart(params Char[] ends); String TrimEnd(params Char[] ends);
  String ToLower(); String ToUpper(); String ToLowerInvariant(); String ToUpperInvariant();
  String Substring(params Int32[] range); String Replace(params Object[] parts); String[] Split(params Object[] separators);
  Boolean Contains(params Object[] part); Boolean StartsWith(params Object[] part); Boolean EndsWith(params Object[] part);
}

delegate void Action(); delegate void Action<A>(A a); delegate void Action<A, B>(A a, B b);
delegate void Action<A, B, C>(A a, B b, C c); delegate void Action<A, B, C, D>(A a, B b, C c, D d);
delegate R Func<R>(); delegate R Func<A, R>(A a); delegate R Func<A, B, R>(A a, B b);
delegate R Func<A, B, C, R>(A a, B b, C c); delegate R Func<A, B, C, D, R>(A a, B b, C c, D d);
delegate Boolean Predicate<T>(T item); delegate Int32 Comparison<T>(T a, T b); delegate void EventHandler<T>(Object sender, T details);

class Task<T> {
  T Result; Task<T> ConfigureAwait(Boolean captured); Task<T> AsTask(); Task<T> GetAwaiter(); T GetResult(); Task<T> WaitAsync(params Object[] limits);
  static Task<R> FromResult<R>(R value); static Task<R> Run<R>(Func<R> work, params Object[] rest);
  static Task<R[]> WhenAll<R>(IEnumerable<Task<R>> tasks);
}
class ValueTask<T> : Task<T> {}
class Parallel {
  static void ForEach<T>(IEnumerable<T> items, Action<T> body);
  static void ForEach<T>(IEnumerable<T> items, Object options, Action<T> body);
  static Task<Void> ForEachAsync<T>(IEnumerable<T> items, Func<T, Object, Object> body);
  static Task<Void> ForEachAsync<T>(IEnumerable<T> items, Object options, Func<T, Object, Object> body);
}
class TaskCompletionSource<T> { Task<T> Task; }
class Lazy<T> { T Value; } class Nullable<T> { T Value; } class ThreadLocal<T> { T Value; } class AsyncLocal<T> { T Value; }
class WeakReference<T> { Boolean TryGetTarget(out T target); }
struct KeyValuePair<K, V> { K Key; V Value; }
class Tuple<A, B> { A Item1; B Item2; } class Tuple<A, B, C> { A Item1; B Item2; C Item3; }

interface IEnumerator<T> { T Current; }
interface IEnumerable<T> { IEnumerator<T> GetEnumerator(); }
interface IAsyncEnumerable<T> { IAsyncEnumerable<T> ConfigureAwait(Boolean captured); IAsyncEnumerable<T> WithCancellation(Object token); }
interface IGrouping<K, T> : IEnumerable<T> { K Key; }
interface ILookup<K, T> : IEnumerable<IGrouping<K, T>> { IEnumerable<T> this[K key] { get; } }
interface IQueryable<T> : IEnumerable<T> {} interface IOrderedEnumerable<T> : IEnumerable<T> {} interface IOrderedQueryable<T> : IQueryable<T> {}
interface IReadOnlyCollection<T> : IEnumerable<T> { Int32 Count; }
interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[Int32 at] { get; } }
interface ICollection<T> : IReadOnlyCollection<T> { void Add(T item); Boolean Remove(T item); Boolean Contains(T item); void Clear(); }
interface IList<T> : ICollection<T>, IReadOnlyList<T> { void Insert(Int32 at, T item); Int32 IndexOf(T item); }
interface ISet<T> : ICollection<T> {} interface IReadOnlySet<T> : IReadOnlyCollection<T> {}
class Array<T> : IList<T> { Int32 Length; static R[] Empty<R>(); }
class CollectionExpression<T> : IEnumerable<T> {}
class Span<T> : IReadOnlyList<T> { Span<T> Slice(params Int32[] range); } class ReadOnlySpan<T> : Span<T> {}
class List<T> : IList<T> {
  void AddRange(IEnumerable<T> items); void ForEach(Action<T> action); void Sort(Comparison<T> order); Int32 RemoveAll(Predicate<T> test);
  T Find(Predicate<T> test); List<T> FindAll(Predicate<T> test); Int32 FindIndex(Predicate<T> test); Boolean Exists(Predicate<T> test);
  List<R> ConvertAll<R>(Func<T, R> convert); IReadOnlyList<T> AsReadOnly();
}
class Collection<T> : IList<T> {} class ReadOnlyCollection<T> : IList<T> {} class ObservableCollection<T> : Collection<T> {}
class ImmutableArray<T> : IList<T> {} class ImmutableList<T> : IList<T> {} class ImmutableHashSet<T> : ISet<T> {}
class HashSet<T> : ISet<T> {} class SortedSet<T> : ISet<T> {} class LinkedList<T> : ICollection<T> {} class ConcurrentBag<T> : ICollection<T> {}
class Queue<T> : IReadOnlyCollection<T> { void Enqueue(T item); T Dequeue(); T Peek(); Boolean TryDequeue(out T item); Boolean TryPeek(out T item); }
class Stack<T> : IReadOnlyCollection<T> { void Push(T item); T Pop(); T Peek(); Boolean TryPop(out T item); Boolean TryPeek(out T item); }
class ConcurrentQueue<T> : Queue<T> {} class ConcurrentStack<T> : Stack<T> {}
interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> {
  V this[K key] { get; } ICollection<K> Keys; ICollection<V> Values;
  Boolean TryGetValue(K key, out V value); V GetValueOrDefault(K key, params V[] fallback);
}
interface IDictionary<K, V> : IReadOnlyDictionary<K, V> { void Add(K key, V value); Boolean Remove(K key); Boolean Remove(K key, out V value); }
class Dictionary<K, V> : IDictionary<K, V> {} class SortedDictionary<K, V> : IDictionary<K, V> {} class SortedList<K, V> : IDictionary<K, V> {}
class ImmutableDictionary<K, V> : IDictionary<K, V> {} class FrozenDictionary<K, V> : IDictionary<K, V> {}
class ConcurrentDictionary<K, V> : IDictionary<K, V> { V GetOrAdd(K key, Func<K, V> make); Boolean TryRemove(K key, out V value); }

interface IOptions<T> { T Value; } interface IOptionsSnapshot<T> : IOptions<T> {} interface IOptionsMonitor<T> { T CurrentValue; T Get(String name); }
class DbSet<T> : IQueryable<T> { T Find(params Object[] keys); Task<T> FindAsync(params Object[] keys); }
interface IDbContextFactory<T> { T CreateDbContext(); Task<T> CreateDbContextAsync(params Object[] options); }
class ActionResult<T> { T Value; }

// LINQ and Entity Framework's queries.
static class Enumerable {
  static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, R> map);
  static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, Int32, R> map);
  static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> items, Func<T, IEnumerable<R>> map);
  static IEnumerable<R> SelectMany<T, M, R>(this IEnumerable<T> items, Func<T, IEnumerable<M>> map, Func<T, M, R> join);
  static IEnumerable<R> Zip<T, U, R>(this IEnumerable<T> items, IEnumerable<U> others, Func<T, U, R> join);
  static IEnumerable<R> Join<T, U, K, R>(this IEnumerable<T> items, IEnumerable<U> others, Func<T, K> key, Func<U, K> otherKey, Func<T, U, R> join);
  static IEnumerable<R> OfType<R>(this Object items); static IEnumerable<R> Cast<R>(this Object items);
  static IEnumerable<T> Empty<T>(); static IEnumerable<T> Repeat<T>(T item, Int32 count); static IEnumerable<Int32> Range(Int32 first, Int32 count);
  static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> items, Func<T, K> key);
  static ILookup<K, T> ToLookup<T, K>(this IEnumerable<T> items, Func<T, K> key);
  static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> items, Func<T, K> key);
  static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> items, Func<T, K> key, Func<T, V> value);
  static R Aggregate<T, R>(this IEnumerable<T> items, R first, Func<R, T, R> step);
  static R Min<T, R>(this IEnumerable<T> items, Func<T, R> map); static R Max<T, R>(this IEnumerable<T> items, Func<T, R> map);
  static R Sum<T, R>(this IEnumerable<T> items, Func<T, R> map); static R Average<T, R>(this IEnumerable<T> items, Func<T, R> map);
  static IEnumerable<T[]> Chunk<T>(this IEnumerable<T> items, Int32 size);
  static IEnumerable<T> Where<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> OrderBy<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> OrderByDescending<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> ThenBy<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> ThenByDescending<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> DistinctBy<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> Include<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static IEnumerable<T> Skip<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Take<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Distinct<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Reverse<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Concat<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Union<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Except<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Intersect<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Append<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Prepend<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> Order<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> AsQueryable<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> AsParallel<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> AsNoTracking<T>(this IEnumerable<T> items, params Object[] rest);
  static IEnumerable<T> ThenInclude<T>(this IEnumerable<T> items, params Object[] rest);
  static T First<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static T FirstOrDefault<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static T Last<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static T LastOrDefault<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static T Single<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static T SingleOrDefault<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static T MinBy<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static T MaxBy<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static T ElementAt<T>(this IEnumerable<T> items, params Object[] rest);
  static T ElementAtOrDefault<T>(this IEnumerable<T> items, params Object[] rest);
  static Boolean Any<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static Boolean All<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static Int32 Count<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static List<T> ToList<T>(this IEnumerable<T> items);
  static List<T> ToImmutableList<T>(this IEnumerable<T> items);
  static T[] ToArray<T>(this IEnumerable<T> items);
  static T[] ToImmutableArray<T>(this IEnumerable<T> items);
  static HashSet<T> ToHashSet<T>(this IEnumerable<T> items, params Object[] rest);
  static Task<T> FirstAsync<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static Task<T> FirstOrDefaultAsync<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static Task<T> SingleAsync<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static Task<T> SingleOrDefaultAsync<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static Task<Boolean> AnyAsync<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static Task<Int32> CountAsync<T>(this IEnumerable<T> items, Func<T, Object> by = null, params Object[] rest);
  static Task<List<T>> ToListAsync<T>(this IEnumerable<T> items, params Object[] rest);
  static Task<T[]> ToArrayAsync<T>(this IEnumerable<T> items, params Object[] rest);
}
