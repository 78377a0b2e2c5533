/* Stands in for Cilk's reducers. Each thread of a cilk_for updates a view of
   its own, and reading the value folds them into the first. */

#ifndef LEO_CILK_REDUCER_H
#define LEO_CILK_REDUCER_H

#include <cilk/cilk.h>
#include <leo_intel.h>
#include <new>
#include <omp.h>

namespace cilk {

template <class Value, class View = Value> struct monoid_base {
  typedef Value value_type;
  typedef View view_type;
  enum { commutes = 0 };
  void identity(View *place) const { ::new ((void *)place) View(); }
};

namespace detail {

/* A small number that no other thread has. */
inline unsigned thread_key() {
  static unsigned last;
  static __thread unsigned key;
  return key ? key : key = __atomic_add_fetch(&last, 1, __ATOMIC_RELAXED);
}

/* Threads take iterations in any order. So while a reducer exists whose
   operation may not commute, loops run on one thread. */
template <int Commutes> struct order {};
template <> struct order<0> {
  order() {
    if (!alive()++)
      threads() = omp_get_max_threads();
    omp_set_num_threads(1);
  }
  ~order() {
    if (!--alive())
      omp_set_num_threads(threads());
  }
  static int &alive() {
    static __thread int count;
    return count;
  }
  static int &threads() {
    static __thread int count;
    return count;
  }
};

} // namespace detail

template <class Monoid> class reducer : detail::order<Monoid::commutes> {
public:
  typedef typename Monoid::value_type value_type;
  typedef typename Monoid::view_type view_type;

  reducer() : owner_key(detail::thread_key()), spread(), buckets() {
    monoid.identity(first());
  }
  template <class T>
  explicit reducer(const T &initial)
      : owner_key(detail::thread_key()), spread(), buckets() {
    ::new ((void *)first()) view_type(initial);
  }
  ~reducer() { fold().~view_type(); }

  view_type &view() {
    const unsigned key = detail::thread_key();
    if (key == owner_key)
      return __atomic_load_n(&spread, __ATOMIC_RELAXED) && !omp_in_parallel()
                 ? fold()
                 : *first();
    slot **bucket = &buckets[key % bucket_count];
    for (slot *s = __atomic_load_n(bucket, __ATOMIC_ACQUIRE); s; s = s->next)
      if (s->key == key)
        return *s->get();
    slot *fresh = ::new (_mm_malloc(sizeof(slot) + 64, 64)) slot;
    monoid.identity(fresh->get());
    __atomic_store_n(&spread, true, __ATOMIC_RELAXED);
    fresh->next = __atomic_load_n(bucket, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(bucket, &fresh->next, fresh, true,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED))
      ;
    return *fresh->get();
  }
  view_type &operator*() { return view(); }
  view_type &operator()() { return view(); }
  view_type *operator->() { return &view(); }

  const value_type &get_value() const {
    return const_cast<reducer *>(this)->fold();
  }
  void set_value(const value_type &value) { fold() = view_type(value); }

private:
  struct slot {
    char storage[sizeof(view_type)]
        __attribute__((aligned(__alignof__(view_type))));
    unsigned key;
    slot *next;
    slot() : key(detail::thread_key()), next() {}
    view_type *get() { return reinterpret_cast<view_type *>(storage); }
  };
  enum { bucket_count = 64 };

  reducer(const reducer &);
  void operator=(const reducer &);

  view_type *first() { return owner.get(); }
  view_type &fold() {
    for (int i = 0; i < bucket_count; ++i)
      while (slot *s = buckets[i]) {
        buckets[i] = s->next;
        monoid.reduce(first(), s->get());
        s->get()->~view_type();
        _mm_free(s);
      }
    spread = false;
    return *first();
  }

  unsigned owner_key;
  bool spread; /* Whether another thread has a view. */
  slot *buckets[bucket_count];
  Monoid monoid;
  char apart[64]; /* Other threads read the above while the owner writes. */
  slot owner;
};

/* Each operation is a monoid for reducer<>, and also an older class. */
#define LEO_REDUCER(Monoid, Class, op, neutral, more)                          \
  template <class T> struct Monoid : monoid_base<T> {                          \
    enum { commutes = 1 };                                                     \
    void identity(T *place) const { ::new ((void *)place) T(neutral); }        \
    void reduce(T *left, T *right) const { *left op *right; }                  \
  };                                                                           \
  template <class T> struct Class : reducer<Monoid<T> > {                      \
    Class() {}                                                                 \
    explicit Class(const T &initial) : reducer<Monoid<T> >(initial) {}         \
    void operator op(const T &value) { this->view() op value; }                \
    more                                                                       \
  };
#define LEO_SUM_OPERATORS                                                      \
  void operator-=(const T &value) { this->view() -= value; }                   \
  void operator++() { ++this->view(); }                                        \
  void operator++(int) { ++this->view(); }                                     \
  void operator--() { --this->view(); }                                        \
  void operator--(int) { --this->view(); }
LEO_REDUCER(op_add, reducer_opadd, +=, , LEO_SUM_OPERATORS)
LEO_REDUCER(op_mul, reducer_opmul, *=, 1, )
LEO_REDUCER(op_and, reducer_opand, &=, ~T(), )
LEO_REDUCER(op_or, reducer_opor, |=, , )
LEO_REDUCER(op_xor, reducer_opxor, ^=, , )
#undef LEO_SUM_OPERATORS
#undef LEO_REDUCER

#define LEO_EXTREME_REDUCER(name, beats, neutral)                              \
  template <class T> struct name##_view {                                      \
    T best;                                                                    \
    name##_view(const T &initial = neutral(T)) : best(initial) {}              \
    operator const T &() const { return best; }                                \
    void calc_##name(const T &value) {                                         \
      if (value beats best)                                                    \
        best = value;                                                          \
    }                                                                          \
  };                                                                           \
  template <class T> struct op_##name : monoid_base<T, name##_view<T> > {      \
    enum { commutes = 1 };                                                     \
    void reduce(name##_view<T> *left, name##_view<T> *right) const {           \
      left->calc_##name(right->best);                                          \
    }                                                                          \
  };                                                                           \
  template <class T> struct reducer_##name : reducer<op_##name<T> > {          \
    reducer_##name() {}                                                        \
    explicit reducer_##name(const T &initial)                                  \
        : reducer<op_##name<T> >(initial) {}                                   \
    void calc_##name(const T &value) { this->view().calc_##name(value); }      \
  };
LEO_EXTREME_REDUCER(max, >, LEO_LOWEST)
LEO_EXTREME_REDUCER(min, <, LEO_HIGHEST)
#undef LEO_EXTREME_REDUCER

} // namespace cilk

#endif
