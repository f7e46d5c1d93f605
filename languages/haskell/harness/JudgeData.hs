{-# LANGUAGE FlexibleContexts, FlexibleInstances, TypeOperators #-}
{-# OPTIONS_GHC -O0 #-}

-- | The types that a source declares, such as @data T = L Int | N [T]@ for lists of any depth.
--
-- A constructor with one field stands for that field, and any other for the list of its fields.
module JudgeData (Generic, decodeData, encodeData) where

import Control.Applicative ((<|>))
import GHC.Generics
import Judge

decodeData :: (Generic a, Choice (Rep a)) => Value -> Maybe a
decodeData = fmap to . choose

encodeData :: (Generic a, Choice (Rep a)) => a -> Value
encodeData = chosen . from

class Choice f where
  choose :: Value -> Maybe (f p)
  chosen :: f p -> Value

instance Choice f => Choice (D1 c f) where
  choose = fmap M1 . choose
  chosen = chosen . unM1

instance (Choice f, Choice g) => Choice (f :+: g) where
  choose value = L1 <$> choose value <|> R1 <$> choose value
  chosen (L1 own) = chosen own
  chosen (R1 own) = chosen own

instance Fields f => Choice (C1 c f) where
  choose value = M1 <$> (several value <|> whole [value])
    where
      whole values = case fill values of
        Just (own, []) -> Just own
        _ -> Nothing
      several (List items) | length items /= 1 = whole items
      several _ = Nothing
  chosen (M1 own) = case fields own of
    [only] -> only
    items -> List items

class Fields f where
  -- | Takes its fields from the start, and gives the rest.
  fill :: [Value] -> Maybe (f p, [Value])

  fields :: f p -> [Value]

instance Fields U1 where
  fill values = Just (U1, values)
  fields _ = []

instance (Fields f, Fields g) => Fields (f :*: g) where
  fill values = do
    (left, rest) <- fill values
    (right, after) <- fill rest
    Just (left :*: right, after)
  fields (left :*: right) = fields left ++ fields right

instance Fields f => Fields (M1 i c f) where
  fill values = (\(own, rest) -> (M1 own, rest)) <$> fill values
  fields = fields . unM1

instance Plain a => Fields (K1 i a) where
  fill (first : rest) = (\own -> (K1 own, rest)) <$> decode first
  fill [] = Nothing
  fields (K1 own) = [encode own]
