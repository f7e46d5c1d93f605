{-# LANGUAGE FlexibleInstances #-}
{-# OPTIONS_GHC -O0 #-}

-- | Maps, sets and arrays as values. They stand apart, so that only a source that imports them has them linked.
module JudgeContainers () where

import qualified Data.Array as Array
import Data.Foldable (toList)
import qualified Data.IntMap as IntMap
import qualified Data.IntSet as IntSet
import qualified Data.Map as Map
import qualified Data.Sequence as Sequence
import qualified Data.Set as Set
import Judge

instance {-# OVERLAPPING #-} (Ord k, Plain k, Plain v, Show k, Show v) => Plain (Map.Map k v) where
  decode (Table pairs) = Map.fromList <$> mapM decode pairs
  decode _ = Nothing
  encode = Table . map encode . Map.toList

instance {-# OVERLAPPING #-} (Plain v, Show v) => Plain (IntMap.IntMap v) where
  decode = fmap (IntMap.fromList . Map.toList) . decode
  encode = Table . map encode . IntMap.toList

instance {-# OVERLAPPING #-} (Ord a, Plain a, Show a) => Plain (Set.Set a) where
  decode (Members items) = Set.fromList <$> mapM decode items
  decode _ = Nothing
  encode = encode . toList

instance Plain IntSet.IntSet where
  decode = fmap (IntSet.fromList . Set.toList) . decode
  encode = encode . IntSet.toList

instance {-# OVERLAPPING #-} (Plain a, Show a) => Plain (Sequence.Seq a) where
  decode = fmap Sequence.fromList . decode
  encode = encode . toList

instance {-# OVERLAPPING #-} (Plain a, Show a) => Plain (Array.Array i a) where
  decode _ = Nothing
  encode = encode . Array.elems
