// RUN: %{run} %s
#include <expect.h>

#define NEW alloc_if(1) free_if(0)
#define OLD alloc_if(0) free_if(0)
#define END alloc_if(0) free_if(1)
#define CARD __attribute__((target(mic)))

namespace engine {
CARD int made = 0;
namespace {
CARD int bias = 1;
}
struct CARD Counter {
  int total;
  Counter() : total{100} { made++; }
  int add(int x);
};
int Counter::add(int x) { return total += x + bias; }
CARD int twice(int x) { return 2 * x * bias; }
CARD double twice(double x) { return x; }
} // namespace engine

// V16 X13
class Handle {
  engine::Counter *remote = nullptr;
  int last = 0;

public:
  static CARD int uses;
  CARD int remember(int x) { return uses++, last = x; }
  void open() {
#pragma offload target(mic)
    remote = new engine::Counter;
  }
  int add(int x) {
#pragma offload target(mic)
    remember(remote->add(x));
    return last;
  }
  int peek() const {
    int seen;
#pragma offload target(mic) nocopy(uses)
    seen = remote->total + uses;
    return seen;
  }
};
int Handle::uses = 0;

template <class T> struct Base {
  T *cells;
  int size;
};

template <class T> struct Vector : Base<T> {
  T scale;
  void apply() {
#pragma offload target(mic) inout(this->cells : length(this->size))
    for (int i = 0; i < this->size; i++)
      this->cells[i] *= scale;
  }
  void send() {
#pragma offload_transfer target(mic) in(this : NEW) in(this->cells : length(this->size) NEW)
  }
  T sum() {
    T total = 0;
#pragma offload target(mic) in(this : length(0) OLD) nocopy(this->cells) signal(this)
    for (int i = 0; i < this->size; i++)
      total += this->cells[i] * scale;
#pragma offload_wait target(mic) wait(this)
    return total;
  }
};

template <class T> CARD int bump(T &x) { return ++x; }
template <class T> CARD int bump(T *x) { return *x += 10; }

template <class Item, class Iterator> int mixed(Item item, Iterator list, Item other) {
  int seen = 0;
#pragma offload target(mic) in(item) inout(list : length(2))
  seen = list[1] = bump(item) + bump(other);
  return seen + bump(item) * 100 + bump(other) * 10000;
}

// V13
static void references(int &count, int *&data, int (&row)[2]) {
#pragma offload target(mic) inout(data : length(count)) in(row)
  row[0] = data[1] += row[1] + count++;
}

static void lambdas() {
  int by_value = 2, by_reference = 3, *p = ramp(2, 1);
  auto outer = [=, &by_reference] {
    int kept = 5;
#pragma offload_transfer target(mic) in(kept)
#pragma offload target(mic) in(p : length(2)) nocopy(kept)
    {
      auto inner = [&](int x) { return x + p[1] + kept; };
      by_reference += inner(by_value);
    }
  };
  outer();
  EXPECT(by_reference, 12);
}

int main() {
  using namespace engine;
  bias = 50;
  Handle h;
  h.open();
  h.add(1);
  EXPECT(h.add(2) + made + Handle::uses, 105);
  EXPECT(h.peek(), 107);

  Vector<int> v;
  v.cells = ramp(3, 1), v.size = 3, v.scale = 2;
  v.apply();
  v.send();
  v.cells[0] = v.scale = 0;
  EXPECT(v.sum(), 24);

  int *list = ramp(2, 0), a = 1, b = 2;
  EXPECT(mixed(1, list, 2), 40205);
  EXPECT(mixed(&a, list, &b), 221123);

  int count = 2, row[2] = {0, 7};
  references(count, list, row);
  EXPECT(count * 100 + list[1] + row[0], 332);
  lambdas();

  int (*f)(int) = twice;
#pragma offload target(mic:1) in(engine::made)
  a = f(4);
  EXPECT(a, 8);
}
