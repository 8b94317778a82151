#pragma once

#include <cstddef>

namespace fewest::grid {

/// A two-dimensional array that someone else owns, such as an image or a NumPy array. Strides are
/// counted in elements, and may be negative. Without them, the rows lie one after another.
template <class T>
class ArrayView {
 public:
  ArrayView(T* data, int rows, int cols) : ArrayView(data, rows, cols, cols, 1) {}
  ArrayView(T* data, int rows, int cols, std::ptrdiff_t row_stride, std::ptrdiff_t col_stride = 1)
      : data_(data), rows_(rows), cols_(cols), row_stride_(row_stride), col_stride_(col_stride) {}

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int cols() const { return cols_; }
  T& operator()(int row, int col) const { return data_[row * row_stride_ + col * col_stride_]; }

 private:
  T* data_;
  int rows_;
  int cols_;
  std::ptrdiff_t row_stride_;
  std::ptrdiff_t col_stride_;
};

}  // namespace fewest::grid
