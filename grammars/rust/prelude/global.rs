// The standard types that pass a workspace's own types along. `Ref` and `RefMut` stand for `&T` and `&mut T`.
struct Ref<T>; struct RefMut<T>; struct pointer<T>; struct slice<T>; struct array<T>;
struct integer; struct bool; struct char; struct str; struct f32; struct f64;
struct u8; struct u16; struct u32; struct u64; struct u128; struct usize;
struct i8; struct i16; struct i32; struct i64; struct i128; struct isize;
/// What `collect` gives until the wanted collection is known.
struct Collected<T>;

trait Fn<Inputs, Output> {}
trait Future { type Output; }
trait Deref { type Target; fn deref(&self) -> &Self::Target; }
trait Index<Key> { type Output; fn index(&self, key: Key) -> &Self::Output; }
trait Default { fn default() -> Self; }
trait From<T> { fn from(value: T) -> Self; }
trait TryFrom<T> { type Error; fn try_from(value: T) -> Result<Self, Self::Error>; }
trait Into<T> { fn into(self) -> T; }
trait AsRef<T> { fn as_ref(&self) -> &T; }
trait AsMut<T> { fn as_mut(&mut self) -> &mut T; }
trait Borrow<T> { fn borrow(&self) -> &T; }
trait Clone { fn clone(&self) -> Self; }

/// What derives and the standard blanket implementations give to nearly every type.
trait Common {
    fn clone(&self) -> Self;
    fn to_owned(&self) -> Self;
    fn to_string(&self) -> String;
    fn default() -> Self;
    fn from<T>(value: T) -> Self;
    fn try_from<T, E>(value: T) -> Result<Self, E>;
    fn into<T>(self) -> T;
    fn try_into<T, E>(self) -> Result<T, E>;
}

enum Option<T> { Some(T), None }
impl<T> Option<T> {
    fn unwrap(self) -> T; fn expect(self, message: &str) -> T; fn unwrap_or(self, other: T) -> T;
    fn unwrap_or_default(self) -> T; fn unwrap_unchecked(self) -> T;
    fn unwrap_or_else<F: Fn() -> T>(self, f: F) -> T;
    fn as_ref(&self) -> Option<&T>; fn as_mut(&mut self) -> Option<&mut T>;
    fn as_deref(&self) -> Option<&T>; fn as_deref_mut(&mut self) -> Option<&mut T>;
    fn map<U, F: Fn(T) -> U>(self, f: F) -> Option<U>;
    fn map_or<U, F: Fn(T) -> U>(self, other: U, f: F) -> U;
    fn map_or_else<U, D: Fn() -> U, F: Fn(T) -> U>(self, other: D, f: F) -> U;
    fn and_then<U, F: Fn(T) -> Option<U>>(self, f: F) -> Option<U>;
    fn and<U>(self, other: Option<U>) -> Option<U>;
    fn filter<F: Fn(&T)>(self, f: F) -> Self; fn inspect<F: Fn(&T)>(self, f: F) -> Self;
    fn is_some_and<F: Fn(T)>(self, f: F) -> bool; fn is_none_or<F: Fn(T)>(self, f: F) -> bool;
    fn or(self, other: Self) -> Self; fn xor(self, other: Self) -> Self; fn or_else<F: Fn() -> Self>(self, f: F) -> Self;
    fn ok_or<E>(self, error: E) -> Result<T, E>; fn ok_or_else<E, F: Fn() -> E>(self, f: F) -> Result<T, E>;
    fn context<C, E>(self, context: C) -> Result<T, E>; fn with_context<F, E>(self, f: F) -> Result<T, E>;
    fn take(&mut self) -> Self; fn replace(&mut self, value: T) -> Self;
    fn insert(&mut self, value: T) -> &mut T; fn get_or_insert(&mut self, value: T) -> &mut T;
    fn get_or_insert_with<F>(&mut self, f: F) -> &mut T;
    fn zip<U>(self, other: Option<U>) -> Option<(T, U)>;
    fn iter(&self) -> impl Iterator<Item = &T>; fn iter_mut(&mut self) -> impl Iterator<Item = &mut T>;
}
impl<T> Option<&T> { fn cloned(self) -> Option<T>; fn copied(self) -> Option<T>; }
impl<T> Option<T> { fn cloned(self) -> Self; fn copied(self) -> Self; }
impl<T> Option<Option<T>> { fn flatten(self) -> Option<T>; }
impl<T, E> Option<Result<T, E>> { fn transpose(self) -> Result<Option<T>, E>; }
impl<T> IntoIterator for Option<T> { type Item = T; }

enum Result<T, E> { Ok(T), Err(E) }
impl<T, E> Result<T, E> {
    fn unwrap(self) -> T; fn expect(self, message: &str) -> T; fn unwrap_or(self, other: T) -> T;
    fn unwrap_or_default(self) -> T; fn unwrap_or_else<F: Fn(E) -> T>(self, f: F) -> T;
    fn unwrap_err(self) -> E; fn expect_err(self, message: &str) -> E;
    fn ok(self) -> Option<T>; fn err(self) -> Option<E>;
    fn as_ref(&self) -> Result<&T, &E>; fn as_mut(&mut self) -> Result<&mut T, &mut E>;
    fn map<U, F: Fn(T) -> U>(self, f: F) -> Result<U, E>; fn map_err<U, F: Fn(E) -> U>(self, f: F) -> Result<T, U>;
    fn map_or<U, F: Fn(T) -> U>(self, other: U, f: F) -> U;
    fn map_or_else<U, D: Fn(E) -> U, F: Fn(T) -> U>(self, other: D, f: F) -> U;
    fn and_then<U, F: Fn(T) -> Result<U, E>>(self, f: F) -> Result<U, E>;
    fn or_else<U, F: Fn(E) -> Result<T, U>>(self, f: F) -> Result<T, U>;
    fn inspect<F: Fn(&T)>(self, f: F) -> Self; fn inspect_err<F: Fn(&E)>(self, f: F) -> Self;
    fn is_ok_and<F: Fn(T)>(self, f: F) -> bool; fn is_err_and<F: Fn(E)>(self, f: F) -> bool;
    fn context<C, U>(self, context: C) -> Result<T, U>; fn with_context<F, U>(self, f: F) -> Result<T, U>;
    fn iter(&self) -> impl Iterator<Item = &T>;
}
impl<T, E> Result<Option<T>, E> { fn transpose(self) -> Option<Result<T, E>>; }
impl<T, E> IntoIterator for Result<T, E> { type Item = T; }

enum Poll<T> { Ready(T), Pending }
enum ControlFlow<B, C> { Break(B), Continue(C) }
enum Cow<T> { Borrowed(&T), Owned(T) }
impl<T> Cow<T> { fn into_owned(self) -> T; fn to_mut(&mut self) -> &mut T; fn as_ref(&self) -> &T; }
impl<T> Deref for Cow<T> { type Target = T; }
impl bool { fn then<T, F: Fn() -> T>(self, f: F) -> Option<T>; fn then_some<T>(self, value: T) -> Option<T>; }

trait IntoIterator { type Item; fn into_iter(self) -> impl Iterator<Item = Self::Item>; }
impl<I: Iterator> IntoIterator for I { type Item = I::Item; fn into_iter(self) -> I; }
trait DoubleEndedIterator: Iterator {}
trait ExactSizeIterator: Iterator {}
trait Iterator {
    type Item;
    fn next(&mut self) -> Option<Self::Item>; fn next_back(&mut self) -> Option<Self::Item>;
    fn peek(&mut self) -> Option<&Self::Item>; fn nth(&mut self, n: usize) -> Option<Self::Item>;
    fn last(self) -> Option<Self::Item>; fn min(self) -> Option<Self::Item>; fn max(self) -> Option<Self::Item>;
    fn count(self) -> usize; fn by_ref(&mut self) -> &mut Self;
    fn map<B, F: Fn(Self::Item) -> B>(self, f: F) -> impl Iterator<Item = B>;
    fn filter<F: Fn(&Self::Item)>(self, f: F) -> impl Iterator<Item = Self::Item>;
    fn inspect<F: Fn(&Self::Item)>(self, f: F) -> impl Iterator<Item = Self::Item>;
    fn take_while<F: Fn(&Self::Item)>(self, f: F) -> impl Iterator<Item = Self::Item>;
    fn skip_while<F: Fn(&Self::Item)>(self, f: F) -> impl Iterator<Item = Self::Item>;
    fn filter_map<B, F: Fn(Self::Item) -> Option<B>>(self, f: F) -> impl Iterator<Item = B>;
    fn map_while<B, F: Fn(Self::Item) -> Option<B>>(self, f: F) -> impl Iterator<Item = B>;
    fn flat_map<U: IntoIterator, F: Fn(Self::Item) -> U>(self, f: F) -> impl Iterator<Item = U::Item>;
    fn flatten(self) -> impl Iterator<Item = <Self::Item as IntoIterator>::Item>;
    fn enumerate(self) -> impl Iterator<Item = (usize, Self::Item)>;
    fn zip<U: IntoIterator>(self, other: U) -> impl Iterator<Item = (Self::Item, U::Item)>;
    fn chain<U>(self, other: U) -> impl Iterator<Item = Self::Item>;
    fn rev(self) -> impl Iterator<Item = Self::Item>; fn peekable(self) -> impl Iterator<Item = Self::Item>;
    fn fuse(self) -> impl Iterator<Item = Self::Item>; fn cycle(self) -> impl Iterator<Item = Self::Item>;
    fn skip(self, n: usize) -> impl Iterator<Item = Self::Item>; fn take(self, n: usize) -> impl Iterator<Item = Self::Item>;
    fn step_by(self, n: usize) -> impl Iterator<Item = Self::Item>;
    fn cloned(self) -> impl Iterator<Item = <Self::Item as Deref>::Target>;
    fn copied(self) -> impl Iterator<Item = <Self::Item as Deref>::Target>;
    fn collect(self) -> Collected<Self::Item>;
    fn partition<F: Fn(&Self::Item)>(self, f: F) -> (Collected<Self::Item>, Collected<Self::Item>);
    fn for_each<F: Fn(Self::Item)>(self, f: F); fn try_for_each<R, F: Fn(Self::Item) -> R>(&mut self, f: F) -> R;
    fn any<F: Fn(Self::Item)>(&mut self, f: F) -> bool; fn all<F: Fn(Self::Item)>(&mut self, f: F) -> bool;
    fn find<F: Fn(&Self::Item)>(&mut self, f: F) -> Option<Self::Item>;
    fn rfind<F: Fn(&Self::Item)>(&mut self, f: F) -> Option<Self::Item>;
    fn next_if<F: Fn(&Self::Item)>(&mut self, f: F) -> Option<Self::Item>;
    fn find_map<B, F: Fn(Self::Item) -> Option<B>>(&mut self, f: F) -> Option<B>;
    fn position<F: Fn(Self::Item)>(&mut self, f: F) -> Option<usize>;
    fn rposition<F: Fn(Self::Item)>(&mut self, f: F) -> Option<usize>;
    fn fold<B, F: Fn(B, Self::Item) -> B>(self, first: B, f: F) -> B;
    fn try_fold<B, R, F: Fn(B, Self::Item) -> R>(&mut self, first: B, f: F) -> R;
    fn reduce<F: Fn(Self::Item, Self::Item)>(self, f: F) -> Option<Self::Item>;
    fn min_by_key<F: Fn(&Self::Item)>(self, f: F) -> Option<Self::Item>;
    fn max_by_key<F: Fn(&Self::Item)>(self, f: F) -> Option<Self::Item>;
    fn min_by<F: Fn(&Self::Item, &Self::Item)>(self, f: F) -> Option<Self::Item>;
    fn max_by<F: Fn(&Self::Item, &Self::Item)>(self, f: F) -> Option<Self::Item>;
    fn sum<S>(self) -> S; fn product<S>(self) -> S; fn unzip<A, B>(self) -> (A, B);
}
struct Iter<T>; impl<T> Iterator for Iter<T> { type Item = &T; }
struct IterMut<T>; impl<T> Iterator for IterMut<T> { type Item = &mut T; }
struct IntoIter<T>; impl<T> Iterator for IntoIter<T> { type Item = T; }
struct Peekable<I>; impl<I: Iterator> Iterator for Peekable<I> { type Item = I::Item; }
struct Range<T> { start: T, end: T } impl<T> Iterator for Range<T> { type Item = T; }
struct RangeInclusive<T>; impl<T> Iterator for RangeInclusive<T> { type Item = T; }
struct RangeFrom<T>; impl<T> Iterator for RangeFrom<T> { type Item = T; }
struct RangeTo<T>;

impl<T> slice<T> {
    fn iter(&self) -> Iter<T>; fn iter_mut(&mut self) -> IterMut<T>; fn len(&self) -> usize; fn is_empty(&self) -> bool;
    fn get<K>(&self, at: K) -> Option<&T>; fn get_mut<K>(&mut self, at: K) -> Option<&mut T>;
    fn get_unchecked<K>(&self, at: K) -> &T; fn get_unchecked_mut<K>(&mut self, at: K) -> &mut T;
    fn first(&self) -> Option<&T>; fn first_mut(&mut self) -> Option<&mut T>;
    fn last(&self) -> Option<&T>; fn last_mut(&mut self) -> Option<&mut T>;
    fn split_first(&self) -> Option<(&T, &[T])>; fn split_last(&self) -> Option<(&T, &[T])>;
    fn split_first_mut(&mut self) -> Option<(&mut T, &mut [T])>; fn split_last_mut(&mut self) -> Option<(&mut T, &mut [T])>;
    fn split_at(&self, at: usize) -> (&[T], &[T]); fn split_at_mut(&mut self, at: usize) -> (&mut [T], &mut [T]);
    fn chunks(&self, n: usize) -> impl Iterator<Item = &[T]>; fn chunks_mut(&mut self, n: usize) -> impl Iterator<Item = &mut [T]>;
    fn chunks_exact(&self, n: usize) -> impl Iterator<Item = &[T]>; fn windows(&self, n: usize) -> impl Iterator<Item = &[T]>;
    fn split<F: Fn(&T)>(&self, f: F) -> impl Iterator<Item = &[T]>;
    fn to_vec(&self) -> Vec<T>; fn as_ref(&self) -> &[T]; fn as_ptr(&self) -> *const T; fn as_mut_ptr(&mut self) -> *mut T;
    fn sort_by<F: Fn(&T, &T)>(&mut self, f: F); fn sort_unstable_by<F: Fn(&T, &T)>(&mut self, f: F);
    fn sort_by_key<F: Fn(&T)>(&mut self, f: F); fn sort_unstable_by_key<F: Fn(&T)>(&mut self, f: F);
    fn sort_by_cached_key<F: Fn(&T)>(&mut self, f: F); fn partition_point<F: Fn(&T)>(&self, f: F) -> usize;
    fn binary_search_by<F: Fn(&T)>(&self, f: F) -> Result<usize, usize>;
    fn binary_search_by_key<B, F: Fn(&T)>(&self, key: &B, f: F) -> Result<usize, usize>;
    fn contains(&self); fn starts_with(&self); fn ends_with(&self); fn join(&self); fn concat(&self); fn swap(&mut self);
}
impl<T> IntoIterator for slice<T> { type Item = T; }
impl<T, K> Index<K> for slice<T> { type Output = T; }
impl<T> Deref for array<T> { type Target = [T]; }
impl<T> IntoIterator for array<T> { type Item = T; }
impl<T> array<T> { fn map<U, F: Fn(T) -> U>(self, f: F) -> array<U>; }
impl<T> pointer<T> { fn as_ref(self) -> Option<&T>; fn as_mut(self) -> Option<&mut T>; fn add(self, n: usize) -> Self; fn read(self) -> T; }

struct Vec<T>;
impl<T> Vec<T> {
    fn new() -> Self; fn with_capacity(n: usize) -> Self; fn push(&mut self, value: T); fn insert(&mut self, at: usize, value: T);
    fn pop(&mut self) -> Option<T>; fn remove(&mut self, at: usize) -> T; fn swap_remove(&mut self, at: usize) -> T;
    fn drain<R>(&mut self, range: R) -> IntoIter<T>; fn split_off(&mut self, at: usize) -> Self;
    fn as_slice(&self) -> &[T]; fn as_mut_slice(&mut self) -> &mut [T]; fn into_boxed_slice(self) -> Box<[T]>;
    fn retain<F: Fn(&T)>(&mut self, f: F); fn retain_mut<F: Fn(&mut T)>(&mut self, f: F);
    fn dedup_by_key<F: Fn(&mut T)>(&mut self, f: F); fn dedup_by<F: Fn(&mut T, &mut T)>(&mut self, f: F);
    fn len(&self) -> usize; fn is_empty(&self) -> bool; fn clear(&mut self); fn extend(&mut self); fn append(&mut self);
}
impl<T> Deref for Vec<T> { type Target = [T]; }
impl<T> IntoIterator for Vec<T> { type Item = T; }
impl<T> Deref for Collected<T> { type Target = [T]; }
impl<T> IntoIterator for Collected<T> { type Item = T; }

/// The methods that the standard collections of single items have in common.
trait Items<T> {
    fn new() -> Self; fn with_capacity(n: usize) -> Self;
    fn iter(&self) -> Iter<T>; fn iter_mut(&mut self) -> IterMut<T>; fn drain(&mut self) -> IntoIter<T>;
    fn get<K>(&self, key: K) -> Option<&T>; fn get_mut<K>(&mut self, key: K) -> Option<&mut T>;
    fn front(&self) -> Option<&T>; fn front_mut(&mut self) -> Option<&mut T>;
    fn back(&self) -> Option<&T>; fn back_mut(&mut self) -> Option<&mut T>;
    fn first(&self) -> Option<&T>; fn last(&self) -> Option<&T>; fn peek(&self) -> Option<&T>;
    fn pop(&mut self) -> Option<T>; fn pop_front(&mut self) -> Option<T>; fn pop_back(&mut self) -> Option<T>;
    fn retain<F: Fn(&T)>(&mut self, f: F); fn len(&self) -> usize; fn is_empty(&self) -> bool;
}
struct VecDeque<T>; impl<T> Items<T> for VecDeque<T> {} impl<T> IntoIterator for VecDeque<T> { type Item = T; }
impl<T, K> Index<K> for VecDeque<T> { type Output = T; }
struct LinkedList<T>; impl<T> Items<T> for LinkedList<T> {} impl<T> IntoIterator for LinkedList<T> { type Item = T; }
struct BinaryHeap<T>; impl<T> Items<T> for BinaryHeap<T> {} impl<T> IntoIterator for BinaryHeap<T> { type Item = T; }
struct HashSet<T>; impl<T> Items<T> for HashSet<T> {} impl<T> IntoIterator for HashSet<T> { type Item = T; }
struct BTreeSet<T>; impl<T> Items<T> for BTreeSet<T> {} impl<T> IntoIterator for BTreeSet<T> { type Item = T; }

trait Entries<K, V> {
    fn new() -> Self; fn with_capacity(n: usize) -> Self;
    fn get<Q>(&self, key: Q) -> Option<&V>; fn get_mut<Q>(&mut self, key: Q) -> Option<&mut V>;
    fn insert(&mut self, key: K, value: V) -> Option<V>; fn remove<Q>(&mut self, key: Q) -> Option<V>;
    fn entry(&mut self, key: K) -> Entry<K, V>; fn retain<F: Fn(&K, &mut V)>(&mut self, f: F);
    fn keys(&self) -> Iter<K>; fn values(&self) -> Iter<V>; fn values_mut(&mut self) -> IterMut<V>;
    fn into_keys(self) -> IntoIter<K>; fn into_values(self) -> IntoIter<V>; fn drain(&mut self) -> IntoIter<(K, V)>;
    fn iter(&self) -> IntoIter<(&K, &V)>; fn iter_mut(&mut self) -> IntoIter<(&K, &mut V)>;
    fn range<R>(&self, range: R) -> IntoIter<(&K, &V)>; fn len(&self) -> usize; fn is_empty(&self) -> bool;
}
struct HashMap<K, V>; impl<K, V> Entries<K, V> for HashMap<K, V> {}
impl<K, V> IntoIterator for HashMap<K, V> { type Item = (K, V); }
impl<K, V, Q> Index<Q> for HashMap<K, V> { type Output = V; }
struct BTreeMap<K, V>; impl<K, V> Entries<K, V> for BTreeMap<K, V> {}
impl<K, V> IntoIterator for BTreeMap<K, V> { type Item = (K, V); }
impl<K, V, Q> Index<Q> for BTreeMap<K, V> { type Output = V; }
enum Entry<K, V> { Occupied(OccupiedEntry<K, V>), Vacant(VacantEntry<K, V>) }
impl<K, V> Entry<K, V> {
    fn or_insert(self, value: V) -> &mut V; fn or_default(self) -> &mut V;
    fn or_insert_with<F: Fn() -> V>(self, f: F) -> &mut V; fn and_modify<F: Fn(&mut V)>(self, f: F) -> Self;
}
struct OccupiedEntry<K, V>;
impl<K, V> OccupiedEntry<K, V> { fn get(&self) -> &V; fn get_mut(&mut self) -> &mut V; fn into_mut(self) -> &mut V; fn remove(self) -> V; }
struct VacantEntry<K, V>; impl<K, V> VacantEntry<K, V> { fn insert(self, value: V) -> &mut V; }

struct String;
impl String { fn new() -> Self; fn with_capacity(n: usize) -> Self; fn as_str(&self) -> &str; fn push(&mut self); fn push_str(&mut self); }
impl Deref for String { type Target = str; }
impl str {
    fn to_owned(&self) -> String; fn to_lowercase(&self) -> String; fn to_uppercase(&self) -> String; fn replace(&self) -> String;
    fn trim(&self) -> &str; fn trim_start(&self) -> &str; fn trim_end(&self) -> &str; fn as_bytes(&self) -> &[u8];
    fn strip_prefix(&self) -> Option<&str>; fn strip_suffix(&self) -> Option<&str>; fn parse<T, E>(&self) -> Result<T, E>;
    fn chars(&self) -> IntoIter<char>; fn bytes(&self) -> IntoIter<u8>; fn char_indices(&self) -> IntoIter<(usize, char)>;
    fn lines(&self) -> Iter<str>; fn split(&self) -> Iter<str>; fn split_whitespace(&self) -> Iter<str>;
    fn split_once(&self) -> Option<(&str, &str)>; fn split_at(&self) -> (&str, &str); fn find(&self) -> Option<usize>;
    fn len(&self) -> usize; fn is_empty(&self) -> bool; fn contains(&self); fn starts_with(&self); fn ends_with(&self);
}

/// What the standard pointers and guards have in common.
trait Holder<T> {
    fn new(value: T) -> Self; fn pin(value: T) -> Pin<Self>; fn as_ref(&self) -> &T; fn as_mut(&mut self) -> &mut T;
}
struct Box<T>; impl<T> Holder<T> for Box<T> {} impl<T> Deref for Box<T> { type Target = T; }
impl<T> Box<T> { fn leak(this: Self) -> &mut T; fn into_raw(this: Self) -> *mut T; fn from_raw(raw: *mut T) -> Self; }
struct Rc<T>; impl<T> Holder<T> for Rc<T> {} impl<T> Deref for Rc<T> { type Target = T; }
impl<T> Rc<T> { fn downgrade(this: &Self) -> Weak<T>; fn make_mut(this: &mut Self) -> &mut T; fn get_mut(this: &mut Self) -> Option<&mut T>; }
struct Arc<T>; impl<T> Holder<T> for Arc<T> {} impl<T> Deref for Arc<T> { type Target = T; }
impl<T> Arc<T> { fn downgrade(this: &Self) -> Weak<T>; fn make_mut(this: &mut Self) -> &mut T; fn get_mut(this: &mut Self) -> Option<&mut T>; }
struct Weak<T>; impl<T> Weak<T> { fn upgrade(&self) -> Option<Arc<T>>; }
struct Pin<P>; impl<P> Deref for Pin<P> { type Target = P; }
impl<P: Deref> Pin<P> {
    fn new(pointer: P) -> Self; fn new_unchecked(pointer: P) -> Self;
    fn as_mut(&mut self) -> Pin<&mut P::Target>; fn as_ref(&self) -> Pin<&P::Target>;
    fn get_mut(self) -> P; fn get_ref(self) -> P; fn get_unchecked_mut(self) -> P; fn project(self) -> P;
}
struct LocalKey<T>;
impl<T> LocalKey<T> { fn with<R, F: Fn(&T) -> R>(&self, f: F) -> R; fn try_with<R, E, F: Fn(&T) -> R>(&self, f: F) -> Result<R, E>; }
struct ManuallyDrop<T>; impl<T> Holder<T> for ManuallyDrop<T> {} impl<T> Deref for ManuallyDrop<T> { type Target = T; }
struct NonNull<T>; impl<T> NonNull<T> { fn new(raw: *mut T) -> Option<Self>; fn new_unchecked(raw: *mut T) -> Self; fn as_ref(&self) -> &T; fn as_mut(&mut self) -> &mut T; fn as_ptr(self) -> *mut T; }
struct MutexGuard<T>; impl<T> Deref for MutexGuard<T> { type Target = T; }
struct Mutex<T>;
impl<T> Mutex<T> {
    fn new(value: T) -> Self; fn into_inner<E>(self) -> Result<T, E>; fn get_mut<E>(&mut self) -> Result<&mut T, E>;
    fn lock<E>(&self) -> Result<MutexGuard<T>, E>; fn try_lock<E>(&self) -> Result<MutexGuard<T>, E>;
}
struct RwLock<T>;
impl<T> RwLock<T> { fn new(value: T) -> Self; fn read<E>(&self) -> Result<MutexGuard<T>, E>; fn write<E>(&self) -> Result<MutexGuard<T>, E>; }
/// The locks of other crates, which give their guard without a `Result`.
struct Lock<T>;
impl<T> Lock<T> {
    fn new(value: T) -> Self; fn into_inner(self) -> T; fn get_mut(&mut self) -> &mut T;
    fn lock(&self) -> MutexGuard<T>; fn read(&self) -> MutexGuard<T>; fn write(&self) -> MutexGuard<T>;
}
struct RefCell<T>;
impl<T> RefCell<T> {
    fn new(value: T) -> Self; fn borrow(&self) -> MutexGuard<T>; fn borrow_mut(&self) -> MutexGuard<T>;
    fn get_mut(&mut self) -> &mut T; fn into_inner(self) -> T; fn take(&self) -> T; fn replace(&self, value: T) -> T;
}
struct Cell<T>; impl<T> Cell<T> { fn new(value: T) -> Self; fn get(&self) -> T; fn take(&self) -> T; fn replace(&self, value: T) -> T; }
struct UnsafeCell<T>; impl<T> UnsafeCell<T> { fn new(value: T) -> Self; fn get(&self) -> *mut T; fn get_mut(&mut self) -> &mut T; }
struct OnceLock<T>;
impl<T> OnceLock<T> { fn new() -> Self; fn get(&self) -> Option<&T>; fn get_or_init<F: Fn() -> T>(&self, f: F) -> &T; }
struct LazyLock<T>; impl<T> Deref for LazyLock<T> { type Target = T; }
struct JoinHandle<T>; impl<T> JoinHandle<T> { fn join<E>(self) -> Result<T, E>; }
struct Receiver<T>;
impl<T> Receiver<T> { fn recv<E>(&self) -> Result<T, E>; fn try_recv<E>(&self) -> Result<T, E>; fn iter(&self) -> IntoIter<T>; }
impl<T> IntoIterator for Receiver<T> { type Item = T; }

mod mem { fn take<T>(place: &mut T) -> T; fn replace<T>(place: &mut T, value: T) -> T; }
mod cmp { fn min<T>(a: T, b: T) -> T; fn max<T>(a: T, b: T) -> T; }
mod ptr { fn read<T>(from: *const T) -> T; }
mod thread { fn spawn<T, F: Fn() -> T>(f: F) -> JoinHandle<T>; }
mod iter {
    fn once<T>(value: T) -> IntoIter<T>; fn repeat<T>(value: T) -> IntoIter<T>; fn empty<T>() -> IntoIter<T>;
    fn from_fn<T, F: Fn() -> Option<T>>(f: F) -> IntoIter<T>; fn repeat_with<T, F: Fn() -> T>(f: F) -> IntoIter<T>;
    fn successors<T, F: Fn(&T)>(first: Option<T>, f: F) -> IntoIter<T>;
}
