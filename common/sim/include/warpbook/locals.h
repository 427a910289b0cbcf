// What the translator adds to device code, so that the runtime knows a thread's own variables.
// These are calls and constants only: a function template would cost compile time at each use.
#pragma once

#include <stddef.h>

#include <type_traits>

#pragma GCC visibility push(default)
namespace warpbook::detail {

// A variable's type, or that of an array's elements.
struct LocalType {
    // An object has code of its own to construct or destroy it, so it is left alone.
    enum Kind : unsigned char { number, record, object };

    Kind kind;
    size_t size, alignment;
};

template <class T, class Element = std::remove_all_extents_t<std::remove_reference_t<T>>>
inline constexpr LocalType local_type{
    !__is_trivially_constructible(Element) ? LocalType::object
    : !(__is_class(Element) || __is_union(Element)) ||
            (sizeof(Element) == 2 && !__is_trivially_copyable(Element))  // a 16-bit float
        ? LocalType::number
        : LocalType::record,
    sizeof(Element), alignof(Element)};

// What the translator knows of a variable, as bits.
enum LocalFacts : unsigned {
    starts_unset = 1,
    starts_as_copy = 2,  // of a value that may be unset
    is_parameter = 4,
    is_near_shuffles = 8,
#ifdef __clang__
    is_passed_whole = 16,  // Clang reads such a struct in pieces, which look like its members
#else
    is_passed_whole = 0,
#endif
};

// Follows a declaration.
void declare_local(const void* address, size_t bytes, const LocalType& type, const char* name,
                   unsigned facts);

// Follows that of an array whose address is taken, and moves it between two fences in `room`.
// Gives the array's address from now on. A very large array gets no room, and stays where it is.
void* fence_local(const void* address, size_t bytes, const LocalType& type, const char* name,
                  unsigned facts, size_t alignment, void* room, size_t room_bytes);
constexpr size_t fence_bytes = 128, largest_fenced_array = size_t{64} * 1024;

// Between these two, an unset value is only copied, to `target` if that is a watched variable.
void begin_copy();
void end_copy(const void* target = nullptr);

// `sizeof(length_plus_one(x, 0))` is 1 unless x is an array whose length is a constant.
template <class T, size_t length>
char (&length_plus_one(T (&array)[length], int))[length + 1];
template <class T>
char length_plus_one(const T& other, long);
char length_plus_one(const volatile void* array_of_variable_length, ...);

// Gives `index`, or 0 if that lies outside an array in `owner`, and `owner` is the thread's own.
long long checked_index(long long index, size_t length, bool may_be_end, const void* owner,
                        const char* array);
template <class T, class = std::enable_if_t<std::is_floating_point_v<T>>>
long long checked_index(T, size_t, bool, const void*, const char*) {
    static_assert(sizeof(T) == 0, "an array's index must be an integer");
    return 0;
}

// Opens a function that calls itself. An optimiser may make a loop of the simplest such.
void check_recursion(bool may_become_loop);

}  // namespace warpbook::detail
#pragma GCC visibility pop
