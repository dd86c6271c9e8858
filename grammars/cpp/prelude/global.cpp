// The standard types that pass a workspace's own types along. All are found under `std::`.
namespace std {
template <class A, class B> struct pair { A first; B second; };
template <class T> struct iterator { T& operator*(); T* operator->(); };
template <class T> struct sequence {
  using value_type = T; using iterator = std::iterator<T>; using const_iterator = iterator;
  using reverse_iterator = iterator; using const_reverse_iterator = iterator;
  iterator begin(); iterator end(); iterator cbegin(); iterator cend(); iterator rbegin(); iterator rend();
  iterator find(...); iterator lower_bound(...); iterator upper_bound(...); iterator erase(...);
  T& operator[](int at); T& at(...); T& front(); T& back(); T& top(); T* data(); T& emplace_back(...); int size(); bool empty();
};
template <class T> struct vector : sequence<T> {}; template <class T> struct deque : sequence<T> {};
template <class T> struct list : sequence<T> {}; template <class T> struct forward_list : sequence<T> {};
template <class T> struct array : sequence<T> {}; template <class T> struct span : sequence<T> {};
template <class T> struct set : sequence<T> {}; template <class T> struct unordered_set : sequence<T> {};
template <class T> struct multiset : sequence<T> {}; template <class T> struct initializer_list : sequence<T> {};
template <class T> struct queue : sequence<T> {}; template <class T> struct stack : sequence<T> {};
template <class T> struct priority_queue : sequence<T> {};
template <class K, class V> struct map : sequence<pair<K, V>> {
  using mapped_type = V;
  V& operator[](K key); V& at(...);
  pair<std::iterator<pair<K, V>>, bool> insert(...); pair<std::iterator<pair<K, V>>, bool> emplace(...);
  pair<std::iterator<pair<K, V>>, bool> try_emplace(...);
};
template <class K, class V> struct unordered_map : map<K, V> {}; template <class K, class V> struct multimap : map<K, V> {};
struct string { const char* c_str(); const char* data(); string substr(...); int size(); int length(); bool empty(); };
struct string_view { const char* data(); string_view substr(...); int size(); };
string to_string(...);

template <class T> struct unique_ptr { T& operator*(); T* operator->(); T& operator[](int at); T* get(); T* release(); };
template <class T> struct shared_ptr { T& operator*(); T* operator->(); T* get(); };
template <class T> struct weak_ptr { shared_ptr<T> lock(); };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this(); weak_ptr<T> weak_from_this(); };
template <class T> struct optional { T& operator*(); T* operator->(); T& value(); T value_or(...); T& emplace(...); };
template <class T> struct expected : optional<T> {};
template <class T> struct atomic { T load(...); T exchange(...); };
template <class T> struct future { T get(); }; template <class T> struct reference_wrapper { T& get(); };
template <class R> struct function { R operator()(...); };
template <class T> unique_ptr<T> make_unique(...); template <class T> shared_ptr<T> make_shared(...);
template <class T> shared_ptr<T> static_pointer_cast(...); template <class T> shared_ptr<T> dynamic_pointer_cast(...);
template <class A, class B> pair<A, B> make_pair(A a, B b);
template <class T> T move(T value); template <class T> T forward(T value); template <class T> T exchange(T place, ...);
template <class T> T min(T a, ...); template <class T> T max(T a, ...); template <class T> T any_cast(...);
template <class I> I next(I at, ...); template <class I> I prev(I at, ...);
template <class I> I find(I first, ...); template <class I> I find_if(I first, ...);
template <class I> I lower_bound(I first, ...); template <class I> I upper_bound(I first, ...);
template <class I> I min_element(I first, ...); template <class I> I max_element(I first, ...);
}
