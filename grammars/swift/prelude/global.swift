// The standard types, as far as they pass a program's own types along. A member that is not here is external.

struct String {}
struct Int {}
struct Double {}
struct Bool {}

class Sequence<Element> {
    var first: Element
    var last: Element
    func map<T>(_ transform: (Element) -> T) -> [T] {}
    func compactMap<T>(_ transform: (Element) -> T) -> [T] {}
    func flatMap<T>(_ transform: (Element) -> [T]) -> [T] {}
    func filter(_ test: (Element) -> Bool) -> [Element] {}
    func forEach(_ visit: (Element) -> Void) {}
    func first(where test: (Element) -> Bool) -> Element {}
    func contains(where test: (Element) -> Bool) -> Bool {}
    func allSatisfy(_ test: (Element) -> Bool) -> Bool {}
    func sorted(by order: (Element, Element) -> Bool) -> [Element] {}
    func reversed() -> [Element] {}
    func enumerated() -> [(Int, Element)] {}
    func reduce<T>(_ start: T, _ combine: (T, Element) -> T) -> T {}
}

class Array<Element>: Sequence<Element> {
    subscript(position: Int) -> Element {}
    func append(_ item: Element) {}
    func removeFirst() -> Element {}
    func removeLast() -> Element {}
    func popLast() -> Element {}
}

class Set<Element>: Sequence<Element> {}

class Dictionary<Key, Value>: Sequence<(Key, Value)> {
    var keys: [Key]
    var values: [Value]
    subscript(key: Key) -> Value {}
    func removeValue(forKey key: Key) -> Value {}
}

enum Result<Success, Failure> {
    case success(Success)
    case failure(Failure)
    func get() -> Success {}
    func map<T>(_ transform: (Success) -> T) -> Result<T, Failure> {}
}
