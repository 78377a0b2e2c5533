// RUN: %{run} %s -std=gnu++14
#pragma offload_attribute(push, target(mic))
#include <expect.h>
#include <map>
#include <memory>
#include <tuple>
int marked, table[2];
std::unique_ptr<int> owner;
static std::shared_ptr<int> shared;
static std::map<int, int> memo;
void overwrite(const int *p) { *const_cast<int *>(p) = 5; }
int useLibrary() {
  int second;
  std::tie(std::ignore, second) = std::make_pair(1, 2);
  owner.reset(new int(second));
  shared = std::make_shared<int>(3);
  return memo[7] += *owner + *shared;
}
#pragma offload_attribute(pop)

struct Pair {
  int a, b;
};

static void writesComeBack() {
  double _Complex z = 0, list[2] = {0, 0};
  Pair pair = {0, 0};
  int Pair::*member = &Pair::b, cast = 0, extended = 0, seen;
  marked = 9;
#pragma offload target(mic) out(seen)
  {
    extern int marked;
    seen = marked;
    __real__ z = 2;
    __imag__ list[1] = 3;
    pair.*member = 4;
    overwrite(&cast);
    (__extension__ extended) = 6;
  }
  EXPECT(__real__ z + 10 * __imag__ list[1] + 100 * pair.b + 1000 * cast, 5432);
  EXPECT(extended, 6);
  EXPECT(seen, 9);

  int *alias = table + 1;
#pragma offload target(mic) in(alias : length(1) alloc_if(0)) out(seen)
  seen = (*alias = 11) + table[0];
  EXPECT(table[1], 11);

  alias = &marked;
#pragma offload target(mic) in(alias : length(1) alloc_if(0)) out(seen)
  {
    *alias = 12;
    seen = marked;
  }
  EXPECT(marked, 12);
}

template <class... Values> int sum(Values... values) {
  int total = 0;
#pragma offload target(mic)
  for (int each : {values...})
    total += each;
  return total;
}

template <class T> bool isSame(T address, unsigned long bits) {
  bool same;
#pragma offload target(mic) out(same)
  same = (unsigned long)address == bits;
  return same;
}

// M9 V17
struct Vector {
  int size, *data, calls;
  void add(Vector &other) {
#pragma offload target(mic) inout(data : length(3)) in(other.data : length(3))
    {
      for (int i = 0; i < other.size; i++)
        data[i] += other.data[i];
      calls++;
    }
  }
};

int main(int argc, char **) {
  writesComeBack();
  int result;
  for (int round = 1; round <= 2; round++) {
#pragma offload target(mic) out(result)
    result = useLibrary();
    EXPECT(result, 5 * round);
  }
  EXPECT(memo.size(), 0);
  EXPECT(sum(1, 2, 3), 6);
  EXPECT(isSame((void *)&result, (unsigned long)&result), 1);

  Vector v = {3, ramp(3, 1), 0};
  v.add(v);
  EXPECT(v.data[2] + 10 * v.calls, 16);

  const int cards = argc - 1;
#pragma offload target(mic : result % cards) if (cards > 0)
  result = 1;
#pragma offload_transfer target(mic : result % cards) if (cards > 0) in(result)
  EXPECT(result, 1);
}
